import { keptTermsOf } from "../terms";
import type { TableIndex } from "./table-index";

const keyWords = new Set(keptTermsOf("id key sk code"));
const warehouseWords = new Set(["dim", "fact", "fct", "tbl", "tb"]);

/** For each table, the tables that it joins: by a foreign key or, as `customer_id` does `customers`, by a name. */
export function joinsOf({ tables, slots, schemas }: TableIndex): number[][] {
  const neighbours = tables.map(() => new Set<number>());
  const subjectOf = (slot: number, terms: string[]): string =>
    `${schemas[slot]} ${terms.filter((term) => !warehouseWords.has(term)).join("")}`;
  const bySubject = new Map(tables.map(({ table }, slot) => [subjectOf(slot, keptTermsOf(table.name)), slot]));

  for (const [slot, { source, table }] of tables.entries()) {
    const targets = table.foreignKeys.map((key) => slots.get(source)?.get(key.table));
    for (const { name } of table.columns) {
      if (!/(id|key|sk|code)$/i.test(name)) continue;
      const terms = keptTermsOf(name);
      if (keyWords.has(terms.at(-1) ?? "")) targets.push(bySubject.get(subjectOf(slot, terms.slice(0, -1))));
    }
    for (const target of targets) {
      if (target === undefined || target === slot) continue;
      neighbours[slot]?.add(target);
      neighbours[target]?.add(slot);
    }
  }
  return neighbours.map((set) => [...set]);
}

/** The one or two tables through which two tables are joined, by the best-scoring of the shortest ways. */
export function tablesBetween(from: number, to: number, neighbours: number[][], scores: Float32Array): number[] {
  const firsts = neighbours[from] ?? [];
  const lasts = new Set(neighbours[to]);
  if (lasts.has(from)) return [];
  const direct = firsts.filter((first) => lasts.has(first)).map((first) => [first]);
  const throughTwo = (first: number): number[][] =>
    (neighbours[first] ?? []).filter((next) => lasts.has(next)).map((next) => [first, next]);
  const ways = direct.length > 0 ? direct : firsts.flatMap(throughTwo);
  const worth = (way: number[]): number => way.reduce((sum, slot) => sum + (scores[slot] as number), 0);
  return ways.reduce((best, way) => (worth(way) > worth(best) ? way : best), ways[0] ?? []);
}
