import { isDeepStrictEqual } from "node:util";
import { storePool } from "@/lib/store/store";
import type { AuditEvent, StoredLink } from "../event";
import { foldLinks } from "../event-of";
import { dayMs, floorTo, measures } from "../measures";
import { type EventRow, eventRow } from "./event-row";
import { count, idOf, type Rollup, type Tally } from "./tally";

/** What the projections should hold, going by the links seen so far. */
export type ProjectionCheck = {
  open: Map<string, AuditEvent>;
  /** Of the events that have ended. */
  tally: Tally;
  /** The first link of each day, by which a wrong sum is located. */
  days: Map<number, number>;
  events: number;
  /** The first link whose projection is wrong. */
  wrongAt?: number;
};

/** Walks the chain on to a link. False if the chain broke on the way. */
type WalkTo = (seq: number) => Promise<boolean>;

const rollupsAtOnce = 5000;

export function startProjectionCheck(): ProjectionCheck {
  return { open: new Map(), tally: new Map(), days: new Map(), events: 0 };
}

/** Compares the rows of the events that these links end. Those rows are final, whatever is appended meanwhile. */
export async function checkPage(check: ProjectionCheck, links: StoredLink[]): Promise<void> {
  const [first = 0, last = 0] = [links[0]?.seq, links.at(-1)?.seq];
  const events = foldLinks(links, check.open);
  const sql = "SELECT to_json(event) AS row FROM audit_events event WHERE seq BETWEEN $1 AND $2 OR seq = ANY($3)";
  const earlier = events.map(({ seq }) => seq).filter((seq) => seq < first);
  const stored = bySeq((await storePool().query(sql, [first, last, earlier])).rows.map(({ row }) => row));

  for (const event of events) {
    const day = floorTo(Date.parse(event.at), dayMs);
    if (!check.days.has(day)) check.days.set(day, event.seq);
    if (event.seq >= first) check.events++;
    if (event.outcome !== "started") {
      count(check.tally, event, 1);
      compareRow(check, event, stored);
    }
    stored.delete(event.seq);
  }
  for (const invented of stored.keys()) markWrong(check, invented);
}

/**
 * Compares what is still changing: the rows of open events, and the sums. Each read comes with the link that it is
 * as of, and the walk goes on to that link before comparing, so nothing is locked and the log can stay in use.
 */
export async function checkTheRest(check: ProjectionCheck, walkTo: WalkTo): Promise<void> {
  const open = [...check.open.values()].map(({ seq }) => seq);
  const stray = "seq < 1 OR seq > (SELECT coalesce(max(projected), 0) FROM audit_progress)";
  const events = await readAsOf<EventRow>(`SELECT * FROM audit_events WHERE seq = ANY($1) OR ${stray}`, [open]);
  if (!(await walkTo(events.projected))) return;
  const stored = bySeq(events.rows);
  const asked = new Set(open);
  for (const event of check.open.values()) if (asked.has(event.seq)) compareRow(check, event, stored);
  for (const seq of stored.keys()) if (!asked.has(seq)) markWrong(check, seq);
  await checkRollups(check, walkTo);
}

async function checkRollups(check: ProjectionCheck, walkTo: WalkTo): Promise<void> {
  const unseen = new Map([...tallyOfOpen(check), ...check.tally]);
  let after: Rollup | undefined;
  do {
    const sql = `SELECT * FROM audit_rollups ${after ? "WHERE (facet, hours, start, key) > ($1, $2, $3, $4)" : ""}
      ORDER BY facet, hours, start, key LIMIT ${rollupsAtOnce}`;
    const page = await readAsOf<Rollup>(sql, after ? [after.facet, after.hours, after.start, after.key] : []);
    if (!(await walkTo(page.projected))) return;
    const ofOpen = tallyOfOpen(check);
    for (const row of page.rows) {
      const start = new Date(row.start).getTime();
      const id = idOf({ ...row, start });
      const parts = [check.tally.get(id), ofOpen.get(id)];
      const isRight = measures.every((name) => row[name] === (parts[0]?.[name] ?? 0) + (parts[1]?.[name] ?? 0));
      if (!isRight) markDayWrong(check, start);
      unseen.delete(id);
    }
    after = page.rows[rollupsAtOnce - 1];
  } while (after);
  for (const rollup of unseen.values()) markDayWrong(check, rollup.start);
}

function tallyOfOpen({ open }: ProjectionCheck): Tally {
  const tally: Tally = new Map();
  for (const event of open.values()) count(tally, event, 1);
  return tally;
}

/** One statement, so that both parts are of one moment. */
async function readAsOf<Row>(select: string, values: unknown[]): Promise<{ projected: number; rows: Row[] }> {
  const sql = `
    SELECT (SELECT coalesce(max(projected), 0)::float8 FROM audit_progress WHERE id = 1) AS projected,
      (SELECT coalesce(json_agg(found), '[]') FROM (${select}) found) AS rows`;
  return (await storePool().query(sql, values)).rows[0];
}

function bySeq(rows: EventRow[]): Map<number, EventRow> {
  return new Map(rows.map((row) => [row.seq, { ...row, at: new Date(row.at).toJSON() }]));
}

function compareRow(check: ProjectionCheck, event: AuditEvent, stored: Map<number, EventRow>): void {
  if (!isDeepStrictEqual(stored.get(event.seq), eventRow(event))) markWrong(check, event.seq);
}

function markDayWrong(check: ProjectionCheck, time: number): void {
  markWrong(check, check.days.get(floorTo(time, dayMs)) ?? 1);
}

function markWrong(check: ProjectionCheck, seq: number): void {
  check.wrongAt = Math.min(check.wrongAt ?? seq, seq);
}
