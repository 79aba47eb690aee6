import type { SourceGrant } from "@/lib/access/grant";
import type { Asker } from "@/lib/models/embeddings/embedder";
import type { TableKey } from "@/lib/sources/catalog";
import { closeEnough, closenessOf } from "./closeness";
import { type Meaning, meaningOf, mustStayLocal, similarities } from "./meaning";
import { bestSlots, highest, raise, standings } from "./scores";
import { usesOf } from "./table-use";
import { tablesBetween } from "./tables/joins";
import { matchWords, type WordMatch } from "./tables/match-words";
import { type TableIndex, tableIndexOf } from "./tables/table-index";

/** More words for a table: a skill's description and synonyms, or a stored value that the question mentions. */
export type TableNote = { source: string; table: TableKey; text: string };
export type RankedTable = {
  source: string;
  table: TableKey;
  score: number;
  /** It shares a word with the question or is close in meaning, rather than being merely the best there is. */
  related: boolean;
};

const weights = { alone: 0.25, joined: 0.6, schema: 0.5, meaning: 0.45, schemaMeaning: 0.4, use: 0.05 };
const titleShare = 0.4;
const pullOfNeighbour = 0.2;
const tablesToJoin = 3;

/** The granted tables that a question most likely needs, best first. Notes are matched by their words, never embedded. */
export async function rankTables(
  query: string,
  grants: SourceGrant[],
  { limit, notes = [], ...asker }: Asker & { limit: number; notes?: TableNote[] },
): Promise<RankedTable[]> {
  const index = await tableIndexOf(grants);
  if (index.tables.length === 0) return [];
  const isLocal = await mustStayLocal(() => grants.map(({ source }) => source));
  const meaning = isLocal ? undefined : await meaningOf(query, asker);
  const noted = notes.flatMap(({ source, table, text }): [number, string][] => {
    const slot = index.slots.get(source)?.get(table);
    return slot === undefined ? [] : [[slot, text]];
  });
  const words = matchWords(query, index, noted);
  const scores = withJoins(scoresOf(index, words, meaning), index);
  return bestSlots(scores, limit).flatMap((slot) => {
    const found = index.tables[slot];
    const closeness = highest(closenessOf([index.titles[slot], index.wholes[slot]], meaning));
    const related = (words.alone[slot] as number) > 0 || closeness >= closeEnough;
    return found ? { source: found.source, table: found.key, score: scores[slot] as number, related } : [];
  });
}

/** A question is usually about one schema and one group of joined tables, so each table gains from its company. */
function scoresOf(index: TableIndex, words: WordMatch, meaning: Meaning | undefined): Float32Array {
  const titles = standings(similarities(index.titles, meaning));
  const closeness = standings(similarities(index.wholes, meaning)).map((whole, slot) => {
    const close = (1 - titleShare) * whole + titleShare * (titles[slot] as number);
    return Number.isNaN(close) ? (words.alone[slot] as number) : close;
  });
  const schemaCloseness = new Float32Array(closeness.length);
  for (const [slot, schema] of index.schemas.entries()) raise(schemaCloseness, schema, closeness[slot] as number);
  const uses = Float32Array.from(index.tables, ({ source, key }) => Math.log1p(usesOf(source, key)));
  const mostUsed = Math.max(highest(uses), Math.log1p(20));

  return closeness.map((close, slot) => {
    const schema = index.schemas[slot] as number;
    const related =
      weights.alone * (words.alone[slot] as number) +
      weights.joined * (words.joined[slot] as number) +
      weights.schema * (words.schema[schema] as number) +
      weights.meaning * close +
      weights.schemaMeaning * (schemaCloseness[schema] as number);
    return related * (1 + (weights.use * (uses[slot] as number)) / mostUsed);
  });
}

/** Draws each table towards its best neighbour, and lifts those without which the leading tables cannot be joined. */
function withJoins(own: Float32Array, { neighbours }: TableIndex): Float32Array {
  const scores = own.map((score, slot) => {
    const best = (neighbours[slot] ?? []).reduce((most, other) => Math.max(most, own[other] as number), score);
    return score + pullOfNeighbour * (best - score);
  });
  const leaders = bestSlots(scores, tablesToJoin);
  for (const [place, leader] of leaders.entries()) {
    for (const earlier of leaders.slice(0, place)) {
      const between = tablesBetween(earlier, leader, neighbours, own);
      for (const slot of between) raise(scores, slot, 0.999 * (scores[leader] as number));
    }
  }
  return scores;
}
