import { isFiltered, type SourceGrant, type TableGrant } from "@/lib/access/grant";
import type { ColumnProfile } from "@/lib/sandbox/learn-profile";
import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import { knownProfile } from "@/lib/sandbox/stored-values";
import { termsOf } from "@/lib/search/terms";
import type { ColumnNotes, Skill, TableNotes } from "@/lib/skills/skill";
import type { Column, TableKey } from "@/lib/sources/catalog";
import { displayName, quoteText } from "@/lib/sql/quote";
import { openingNamed, type Place, sharesValues, type Work } from "../work";

/** Whether to give stored values, and how many columns at most. */
export type Detail = { values: boolean; columns: number };

const longestComment = 400;
const longestList = 160;

/** A table as the asker may know it, with the loaded skills' notes and what its columns hold. */
export function describeTable(work: Work, place: Place, detail: Detail): { text: string; values: string[] } {
  const opening = openingNamed(work, place.source);
  const granted = opening?.grant.tables.get(place.table);
  if (!opening || !granted) return { text: "", values: [] };
  const { grant } = opening;
  const showsValues = detail.values && sharesValues(work, place.source);
  const profile = showsValues ? knownProfile(opening, place.table) : undefined;
  const notes = notesOn(work, place);
  const values: string[] = [];

  const columns = mostRelevant(granted, work.text, detail.columns);
  const lines = columns.map((column) => {
    const taught = notes.flatMap((table) =>
      Object.hasOwn(table.columns, column.name) ? (table.columns[column.name] ?? []) : [],
    );
    const held = showsValues ? holdings(column, granted, profile?.get(column.name), taught) : undefined;
    values.push(...(held?.values ?? []));
    const listed = held && `${held.lead} ${held.values.map((value) => literal(value, column, grant)).join(", ")}`;
    const masked = Object.hasOwn(granted.masks, column.name) ? "masked: its values cannot be seen" : undefined;
    const remarks = [column.comment, ...taught.flatMap(columnRemarks), masked, listed];
    const keys = keysOf(column, granted, grant, work.loaded);
    return `  ${displayName(column.name, grant.dialect)} ${shortType(column)}${keys},${comment(remarks)}`;
  });
  const { primaryKey, kind } = granted.table;
  if (primaryKey.length > 1)
    lines.push(`  PRIMARY KEY (${primaryKey.map((name) => displayName(name, grant.dialect)).join(", ")})`);
  const leftOut = granted.table.columns.length - columns.length;
  if (leftOut > 0) lines.push(`  -- and ${leftOut} more columns`);
  const remarks = [granted.table.comment, ...notes.flatMap((note) => [note.description, alsoCalled(note.synonyms)])];
  const head = `CREATE ${kind.endsWith("view") ? "VIEW" : "TABLE"} ${tableName(grant, place.table)} (${comment(remarks)}`;
  return { text: [head, ...lines, ");"].join("\n"), values };
}

/** The shortest name by which a query reaches the table. */
export function tableName({ tables, searchPath, dialect }: SourceGrant, key: TableKey): string {
  const { schema = "", name = key } = tables.get(key)?.table ?? {};
  const isFoundBare = searchPath.find((candidate) => tables.has(`${candidate}.${name}`)) === schema;
  return (isFoundBare ? [name] : [schema, name]).map((part) => displayName(part, dialect)).join(".");
}

export function notesOn({ loaded }: Work, { source, table }: Place): TableNotes[] {
  return loaded.flatMap((skill) => (!skill.source || skill.source === source ? (skill.tables[table] ?? []) : []));
}

function holdings(
  column: Column,
  granted: TableGrant,
  profile: ColumnProfile | undefined,
  taught: ColumnNotes[],
): { lead: string; values: string[] } | undefined {
  if (!isPlainlyVisible(granted, column.name)) return undefined;
  const declared = column.enumValues ?? (isFiltered(granted) ? [] : taught.flatMap((notes) => notes.values));
  if (declared.length > 0) return { lead: declared.length > 40 ? "such as" : "one of", values: declared.slice(0, 40) };
  if (profile?.keys.length) return { lead: "keys", values: profile.keys };
  const { primaryKey, foreignKeys } = granted.table;
  const keys = [primaryKey, ...foreignKeys.map((key) => key.columns)].flat();
  const isKey = keys.includes(column.name) || /id$/i.test(column.name);
  const isShortList = profile?.isCategory && profile.values.join().length <= longestList;
  if (isShortList && !isKey) return { lead: profile.complete ? "one of" : "such as", values: profile.values };
  // A small model copies a sample key, number or time into its conditions.
  const saysLittle = isKey || ["boolean", "integer", "decimal", "float", "date", "timestamp"].includes(column.kind);
  return profile?.examples.length && !saysLittle
    ? { lead: "such as", values: [...new Set(profile.examples)] }
    : undefined;
}

function keysOf({ name }: Column, { table }: TableGrant, grant: SourceGrant, skills: Skill[]): string {
  const declared = table.foreignKeys
    .filter((key) => key.columns.includes(name))
    .map((key) => ({ table: key.table, column: key.references[key.columns.indexOf(name)] ?? "" }));
  const taught = skills
    .flatMap((skill) => (!skill.source || skill.source === grant.source ? skill.joins : []))
    .filter(({ from }) => from.column === name && grant.tables.get(from.table)?.table === table)
    .map(({ to }) => to);
  const references = [...declared, ...taught].flatMap((to) => {
    const target = grant.tables.get(to.table);
    if (!target || !isPlainlyVisible(target, to.column)) return [];
    return ` REFERENCES ${tableName(grant, to.table)}(${displayName(to.column, grant.dialect)})`;
  });
  const isPrimary = table.primaryKey.length === 1 && table.primaryKey[0] === name;
  return (isPrimary ? " PRIMARY KEY" : "") + [...new Set(references)].join("");
}

/** Of a very wide table: its keys, the columns that the question names, then the first of the rest. */
function mostRelevant({ table }: TableGrant, question: string, most: number): Column[] {
  if (table.columns.length <= most) return table.columns;
  const asked = new Set(termsOf(question));
  const keys = [table.primaryKey, ...table.foreignKeys.map((key) => key.columns)].flat();
  const relevance = ({ name, comment = "" }: Column): number =>
    Number(keys.includes(name)) + termsOf(`${name} ${comment}`).filter((term) => asked.has(term)).length;
  const scored = table.columns.map((column) => ({ column, score: relevance(column) }));
  const kept = new Set(
    scored
      .sort((a, b) => b.score - a.score)
      .slice(0, most)
      .map(({ column }) => column),
  );
  return table.columns.filter((column) => kept.has(column));
}

function shortType({ type }: Column): string {
  return type.replace("character varying", "varchar").replace(" without time zone", "");
}

function columnRemarks({ description, unit, synonyms }: ColumnNotes): (string | undefined)[] {
  return [description, unit && `unit: ${unit}`, alsoCalled(synonyms)];
}

function alsoCalled(synonyms: string[]): string | undefined {
  return synonyms.length > 0 ? `also called ${synonyms.join(", ")}` : undefined;
}

function literal(value: string, { kind }: Column, { dialect }: SourceGrant): string {
  return ["integer", "decimal", "float"].includes(kind) ? value : quoteText(value, dialect);
}

function comment(remarks: (string | undefined)[]): string {
  const given = [...new Set(remarks)].flatMap((remark) => remark?.replace(/\s+/g, " ").slice(0, longestComment) || []);
  return given.length > 0 ? ` -- ${given.join("; ")}` : "";
}
