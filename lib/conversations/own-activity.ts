import type { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import type { AuditEvent, EventPage, Kind } from "@/lib/audit/event";
import { eventFilterSchema } from "@/lib/audit/event-filter";
import { factsOf } from "@/lib/audit/facts";
import { listEvents } from "@/lib/audit/list-events";
import { grantsFor } from "@/lib/sandbox/grants";
import { store } from "@/lib/store/store";
import { accessDigest, visibleTo } from "./visibility";

/** No filter on details, since whether it matched would tell what is withheld. */
export const activityFilterSchema = eventFilterSchema.pick({
  kind: true,
  outcome: true,
  runId: true,
  from: true,
  to: true,
  limit: true,
  cursor: true,
});

const ofTheLink = ["id", "seq", "lastSeq", "at", "endedAt", "user", "role", "kind", "outcome", "runId", "erased"];

// Named one by one, so that a detail added later stays hidden. The SQL as run names hidden columns and row filters.
const always = ["action", "durationMs"];
const whileAllowed: Record<Kind, string[]> = {
  question: ["question", "status", "skills", "sources", "model", "usage", "rule", "confirmed"],
  query: ["source", "purpose", "sql", "reads", "findings", "rule", "error"],
  model: ["model", "purpose", "promptTokens", "completionTokens", "error"],
  tool: ["tool", "error"],
  skill: ["skill", "version"],
  export: ["format", "source", "sql", "reads"],
  auth: ["method", "address"],
  admin: [],
};

/** The actor's own events, cut to what their role allows them now. Those that were cut are marked `withheld`. */
export async function ownActivity(filter: z.infer<typeof activityFilterSchema>, actor: Actor): Promise<EventPage> {
  const { events, next } = await listEvents({ ...filter, user: actor.email, routine: false });
  const [runs, grants] = await Promise.all([allowedRuns(events, actor), grantsFor(actor)]);
  const shown = events.map((event) => {
    const isAllowed = (!event.runId || runs.has(event.runId)) && mayReadSql(event, grants);
    // A count of rows may come from a wider filter than today's, which only a run's basis rules out.
    const allowed = isAllowed ? [...whileAllowed[event.kind], ...(event.runId ? ["rowCount"] : [])] : [];
    const fields = [...ofTheLink, ...always, ...allowed].map((name) => [name, event[name]]);
    return { ...Object.fromEntries(fields), withheld: isAllowed ? undefined : true };
  });
  return { events: shown, next };
}

/** A run that was deleted is not among them: what it rested on is no longer known. */
async function allowedRuns(events: AuditEvent[], actor: Actor): Promise<Set<string>> {
  const where = { id: { in: events.flatMap(({ runId }) => runId ?? []) }, conversation: { userId: actor.id } };
  const runs = await store().run.findMany({ where, select: { id: true, basis: true, access: true } });
  const isVisible = await visibleTo(actor);
  const access = accessDigest(actor);
  return new Set(
    runs.filter((run) => (run.basis === null ? run.access === access : isVisible(run))).map(({ id }) => id),
  );
}

function mayReadSql(event: AuditEvent, grants: SourceGrant[]): boolean {
  if (event.sql === undefined) return true;
  // What a query that the validator refused names is not known, so only its own author may read it again.
  if (event.reads === undefined) return event.purpose === "sql";
  const tables = grants.find(({ source }) => source === event.source)?.tables;
  return (
    tables !== undefined &&
    factsOf(event).reads.every(({ table, columns }) => {
      const visible = tables.get(table)?.table.columns;
      return visible !== undefined && columns.every((column) => visible.some(({ name }) => name === column));
    })
  );
}
