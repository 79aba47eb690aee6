import type { AuditEvent } from "../event";
import { factsOf, type Read, textsOf } from "../facts";
import { storable, storableName } from "../storable";

export const tagNames = ["source", "skill", "rule", "action", "reads"] as const;

export type EventRow = Pick<AuditEvent, "seq" | "lastSeq" | "id" | "at" | "user" | "role" | "kind" | "outcome"> & {
  runId: string | null;
  routine: boolean;
  tags: string[];
  haystack: string;
};

const searchedDetails = ["question", "sql", "action", "subject", "tool", "query", "model", "purpose", "address"];

/** The row by which an event is found. */
export function eventRow(event: AuditEvent): EventRow {
  const { seq, lastSeq, kind, outcome } = event;
  const { sources, skills, reads, masked, rule } = factsOf(event);
  const tagged = {
    source: sources,
    skill: skills,
    rule: [rule],
    action: [event.action],
    reads: reads.flatMap(namesOf),
  };
  const searched = [
    event.user,
    event.role,
    ...searchedDetails.map((name) => event[name]),
    ...sources,
    ...skills,
    rule,
    ...reads.flatMap(({ table, columns }) => [table, ...columns.map((column) => `${table}.${column}`)]),
  ];
  return {
    seq,
    lastSeq,
    id: storableName(event.id),
    at: new Date(event.at).toISOString(),
    user: storableName(event.user),
    role: storableName(event.role),
    kind,
    outcome,
    runId: event.runId ? storableName(event.runId) : null,
    routine: event.routine ?? false,
    tags: textsOf([
      ...tagNames.flatMap((name) => textsOf(tagged[name]).map((value) => tagOf(name, value))),
      ...maskedNames(reads, masked).map((value) => tagOf("masked", value)),
    ]),
    haystack: storable(textsOf(searched).join("\n").toLowerCase()),
  };
}

export function tagOf(name: (typeof tagNames)[number] | "masked", value: string): string {
  return storableName(`${name}:${name === "reads" || name === "masked" ? value.toLowerCase() : value}`);
}

/** The names by which only masks were read. "email" is not one if another table's email was read as it is. */
function maskedNames(reads: Read[], masked: string[]): string[] {
  if (masked.length === 0) return [];
  const plain = reads.map(({ table, columns }) => ({
    table,
    columns: columns.filter((column) => !masked.includes(`${table}.${column}`)),
  }));
  const plainNames = new Set(plain.flatMap(namesOf).map((name) => name.toLowerCase()));
  return reads.flatMap(namesOf).filter((name) => !plainNames.has(name.toLowerCase()));
}

/** Every way to name a table or its columns: "public.customers", "customers", "customers.email", "email". */
function namesOf({ table, columns }: Read): string[] {
  const tables = [table, table.slice(table.indexOf(".") + 1)];
  return [...tables, ...columns.flatMap((column) => [column, ...tables.map((name) => `${name}.${column}`)])];
}
