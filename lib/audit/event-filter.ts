import { z } from "zod";
import { kinds, outcomes } from "./event";
import { tagNames, tagOf } from "./projection/event-row";
import { storable, storableName } from "./storable";

const name = z.string().max(1000);

/** A date stands for its first moment in UTC. */
export const timeSchema = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], "must be a date or a time, such as 2027-01-31T09:00:00Z")
  .refine((time) => time >= "1970" && time < "3000", "must lie between the years 1970 and 3000");

export const eventFilterSchema = z.object({
  user: name.toLowerCase().optional(),
  role: name.optional(),
  kind: z.enum(kinds).optional(),
  outcome: z.enum(outcomes).optional(),
  runId: name.optional(),
  from: timeSchema.optional(),
  /** The first moment that is left out. */
  to: timeSchema.optional(),
  routine: z.stringbool().optional(),
  source: name.optional(),
  skill: name.optional(),
  rule: name.optional(),
  action: name.optional(),
  /** A table or a column, with as much of its path as is known. */
  reads: name.optional(),
  /** Words that must all occur, or the id of an event or a run. */
  q: name.trim().optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,14}-\d{1,15}$/, "must be the `next` of an earlier page")
    .optional(),
});

export type EventFilter = z.infer<typeof eventFilterSchema>;
export type Conditions = { where: string /** Needs the text of each row. */; search?: string; values: unknown[] };

/** The filter as SQL over `audit_events`. */
export function conditionsOf(filter: Omit<EventFilter, "limit">): Conditions {
  const { from, to, routine, q, cursor } = filter;
  const values: unknown[] = [];
  const bind = (value: unknown): string => `$${values.push(value)}`;
  const where = ["true"];

  for (const column of ["user", "role", "kind", "outcome", "runId"] as const) {
    const value = filter[column];
    if (value !== undefined) where.push(`"${column}" = ${bind(storableName(value))}`);
  }
  const tags = tagNames.flatMap((tag) => (filter[tag] === undefined ? [] : tagOf(tag, filter[tag])));
  if (tags.length > 0) where.push(`tags @> ${bind(tags)}::text[]`);
  if (routine !== undefined) where.push(`routine = ${bind(routine)}`);
  if (from) where.push(`at >= ${bind(new Date(from))}`);
  if (to) where.push(`at < ${bind(new Date(to))}`);
  if (cursor) {
    const [time = 0, seq] = cursor.split("-").map(Number);
    const at = bind(new Date(time));
    where.push(`at <= ${at} AND (at < ${at} OR seq < ${bind(seq)})`);
  }

  const isId = z.guid().safeParse(q).success;
  if (isId) where.push(`${bind(q?.toLowerCase())} IN (id, "runId")`);
  const words = q && !isId ? storable(q.toLowerCase()).split(/\s+/) : [];
  const search = words.map((word) => `strpos(haystack, ${bind(word)}) > 0`).join(" AND ") || undefined;
  return { where: where.join(" AND "), search, values };
}
