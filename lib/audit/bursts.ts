import { storePool } from "@/lib/store/store";

/** The densest ten minutes of one user's refusals: the first of them, the last, and how many. */
export type Burst = { user: string; first: string; last: string; refusals: number };

const fewestRefusals = 10;
const window = "interval '10 minutes'";
const shown = 5;

// A burst lies in at most two hours, one of which then holds half of it. Only around such hours are events read.
const selectBursts = `
  SELECT key AS "user", densest.* FROM (
    SELECT key, start FROM audit_rollups
    WHERE facet = 'user' AND hours = 1 AND refusals >= ${fewestRefusals / 2} AND start >= $1 AND start < $2
    ORDER BY refusals DESC LIMIT 100) suspect,
  LATERAL (
    SELECT min(at) OVER recent AS first, at AS last, (count(*) OVER recent)::int AS refusals FROM audit_events
    WHERE "user" = key AND outcome = 'refused' AND NOT routine
      AND at >= start - ${window} AND at < start + interval '1 hour' + ${window}
    WINDOW recent AS (ORDER BY at RANGE ${window} PRECEDING)
    ORDER BY refusals DESC LIMIT 1) densest
  WHERE densest.refusals >= ${fewestRefusals}
  ORDER BY densest.refusals DESC, last DESC`;

/** Each user's worst burst in the period, the largest first. */
export async function findBursts(from: number, to: number): Promise<Burst[]> {
  const { rows } = await storePool().query(selectBursts, [new Date(from), new Date(to)]);
  return rows
    .filter((row, index) => rows.findIndex(({ user }) => user === row.user) === index)
    .slice(0, shown)
    .map((row) => ({ ...row, first: row.first.toISOString(), last: row.last.toISOString() }));
}
