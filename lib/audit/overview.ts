import { z } from "zod";
import { storePool } from "@/lib/store/store";
import { type Burst, findBursts } from "./bursts";
import { timeSchema } from "./event-filter";
import { type Breakdown, breakdowns, ceilTo, dayMs, floorTo, hourMs, measures, noSums, type Sums } from "./measures";
import { catchUp } from "./projection/project";
import { costParts, type Facet, timeStep } from "./projection/tally";

export const periodSchema = z
  .object({ from: timeSchema, to: timeSchema })
  .refine(({ from, to }) => Date.parse(from) < Date.parse(to), { path: ["to"], error: "must be later than from" });

export type Period = z.infer<typeof periodSchema>;
export type Share = Sums & { key: string };
export type Latency = { median: number; p95: number } | null;
export type Overview = Period & {
  totals: Sums;
  latency: { question: Latency; query: Latency };
  series: (Sums & Period)[];
  /** The leaders by each measure. A table's key is "source/schema.table". */
  by: Record<Breakdown, Share[]>;
  bursts: Burst[];
};

const mostBars = 92;
const leaders = 12;
const sums = measures.map((name) => `sum("${name}")::float8 AS "${name}"`).join(", ");

// Whole days come from the daily rows, and only the hours at either end from the hourly ones.
const selectShares = `
  SELECT facet, key, ${sums} FROM (
    SELECT * FROM audit_rollups WHERE facet = ANY($1) AND hours = 1 AND start >= $2 AND start < $3
    UNION ALL SELECT * FROM audit_rollups WHERE facet = ANY($1) AND hours = 24 AND start >= $3 AND start < $4
    UNION ALL SELECT * FROM audit_rollups WHERE facet = ANY($1) AND hours = 1 AND start >= $4 AND start < $5) rollups
  GROUP BY facet, key`;

const selectSeries = `
  SELECT floor(extract(epoch FROM start - $1) * 1000 / $3)::int AS bar, ${sums}
  FROM audit_rollups WHERE facet = 'all' AND hours = 1 AND start >= $1 AND start < $2 GROUP BY bar`;

/** A period at a glance, widened to whole hours. It reads sums, so its time does not grow with the number of events. */
export async function overviewOf(period: Period): Promise<Overview> {
  await catchUp();
  const from = floorTo(Date.parse(period.from), hourMs);
  const to = ceilTo(Date.parse(period.to), hourMs);
  const [sharesOf, series, bursts] = await Promise.all([
    readShares(from, to),
    readSeries(from, to),
    findBursts(from, to),
  ]);
  const { key: _key, ...totals } = sharesOf("all")[0] ?? { key: "", ...noSums() };
  return {
    ...periodOf(from, to),
    totals,
    latency: { question: latencyOf(sharesOf("question-time")), query: latencyOf(sharesOf("query-time")) },
    series,
    by: Object.fromEntries(breakdowns.map((facet) => [facet, leadersOf(sharesOf(facet))])) as Overview["by"],
    bursts,
  };
}

async function readShares(from: number, to: number): Promise<(facet: Facet) => Share[]> {
  const firstDay = Math.min(ceilTo(from, dayMs), to);
  const lastDay = Math.max(floorTo(to, dayMs), firstDay);
  const facets: Facet[] = ["all", "question-time", "query-time", ...breakdowns];
  const edges = [from, firstDay, lastDay, to].map((time) => new Date(time));
  const { rows } = await storePool().query<Share & { facet: Facet }>(selectShares, [facets, ...edges]);
  return (wanted) => rows.flatMap(({ facet, ...share }) => (facet === wanted ? inCurrency(share) : []));
}

async function readSeries(from: number, to: number): Promise<Overview["series"]> {
  const fitting = [hourMs, 6 * hourMs, dayMs, 7 * dayMs].find((step) => to - from <= step * mostBars);
  const step = fitting ?? ceilTo((to - from) / mostBars, 7 * dayMs);
  const { rows } = await storePool().query<Sums & { bar: number }>(selectSeries, [new Date(from), new Date(to), step]);
  const bars = new Map(rows.map(({ bar, ...found }) => [bar, inCurrency(found)]));
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, bar) => ({
    ...periodOf(from + bar * step, Math.min(from + (bar + 1) * step, to)),
    ...(bars.get(bar) ?? noSums()),
  }));
}

function leadersOf(shares: Share[]): Share[] {
  const slowness = ({ durationMs, timed }: Share): number => durationMs / (timed || 1);
  const orders = [slowness, ...measures.map((measure) => (share: Share) => share[measure])];
  const leading = orders.flatMap((sizeOf) =>
    shares
      .filter((share) => sizeOf(share) > 0)
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, leaders),
  );
  return [...new Set(leading)];
}

function latencyOf(histogram: Share[]): Latency {
  const steps = histogram.toSorted((a, b) => Number(a.key) - Number(b.key));
  const total = steps.reduce((sum, { timed }) => sum + timed, 0);
  function percentile(fraction: number): number {
    let seen = 0;
    const reached = steps.find(({ timed }) => {
      seen += timed;
      return seen >= total * fraction;
    });
    return Math.round(timeStep ** Number(reached?.key));
  }
  return total > 0 ? { median: percentile(0.5), p95: percentile(0.95) } : null;
}

function inCurrency<Row extends Sums>(row: Row): Row {
  return { ...row, cost: row.cost / costParts };
}

function periodOf(from: number, to: number): Period {
  return { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
}
