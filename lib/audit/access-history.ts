import { isDeepStrictEqual } from "node:util";
import type { AuditEvent, Details } from "./event";
import { eventPages } from "./list-events";

const subjects = ["user", "role", "source"] as const;

/** A time for which a user, a role or a source stayed as `state` has it. `until` is null if it still does. */
export type AccessSpan = {
  of: (typeof subjects)[number];
  name: string;
  from: string;
  until: string | null;
  /** A source's holds its `tables`. */
  state: Details;
  /** The event that made it so. */
  event: string;
};

/** Who could see what at some time from `from` to `to`, both included, replayed from the changes on record. */
export async function accessHistory(from: number, to: number): Promise<AccessSpan[]> {
  const spans = (await Promise.all(subjects.map(spansOf))).flat();
  return spans.filter((span) => Date.parse(span.from) <= to && (span.until === null || Date.parse(span.until) > from));
}

async function spansOf(of: AccessSpan["of"]): Promise<AccessSpan[]> {
  const changes: AuditEvent[] = [];
  for (const action of [`${of}.save`, `${of}.delete`, ...(of === "source" ? ["source.refresh"] : [])]) {
    for await (const page of eventPages({ kind: "admin", outcome: "ok", action })) changes.push(...page);
  }
  const spans: AccessSpan[] = [];
  const current = new Map<string, AccessSpan>();
  for (const change of changes.sort((a, b) => a.lastSeq - b.lastSeq)) {
    const { id, at, endedAt = at, subject } = change;
    const name = String(subject);
    const previous = current.get(name);
    const state = stateAfter(change, previous?.until === null ? previous.state : undefined);
    if (state === previous?.state) continue;
    if (previous) previous.until ??= endedAt;
    if (!state) continue;
    const span = { of, name, from: endedAt, until: null, state, event: id };
    current.set(name, span);
    spans.push(span);
  }
  return spans;
}

/** A source's settings and its tables change apart, so each is carried over a change of the other. */
function stateAfter({ action, after, tables }: AuditEvent, before?: Details): Details | undefined {
  if (action === "source.refresh") {
    return before && tables && !isDeepStrictEqual(tables, before.tables) ? { ...before, tables } : before;
  }
  if (!after) return undefined;
  return action === "source.save" ? { ...after, tables: tables ?? before?.tables } : (after as Details);
}
