import { openingNamed, type Place, type Work } from "../work";
import { type Link, linksBetween } from "./likely-joins";
import type { MentionedValue } from "./mentioned-values";
import { holdsTerm, subjectTerms, wordsOfTable } from "./table-words";

/** The few tables of one source that hold what a question names, and how they are joined. */
export type Focus = { source: string; tables: Place[]; links: Link[] };

const strength = { table: 3, column: 2, value: 2, description: 0.5 };
const mostTables = 3;
const mostCandidates = 30;

/**
 * Takes the table that holds most of the question's words, then each that adds a word, then those that link them.
 * `ranked` has the likeliest table first, and `earlier` the tables of the question before.
 */
export function focusOf(work: Work, ranked: Place[], values: MentionedValue[], earlier: Place[]): Focus | undefined {
  const source = ranked[0]?.source ?? "";
  const candidates = ranked.slice(0, mostCandidates).filter((place) => place.source === source);
  const terms = subjectTerms(work.text);
  const strengths = new Map(candidates.map((place) => [place, strengthsIn(work, place, terms, values)]));
  const strengthsOf = (place: Place): number[] => strengths.get(place) ?? [];

  const chosen = candidates.filter(({ table }) => earlier.some((one) => one.source === source && one.table === table));
  for (let added = 0; added < mostTables; added++) {
    const covered = terms.map((_, at) => Math.max(0, ...chosen.map((place) => strengthsOf(place)[at] ?? 0)));
    const gainOf = (place: Place): number =>
      strengthsOf(place).reduce((sum, own, at) => sum + Math.max(0, own - (covered[at] ?? 0)), 0);
    const addsAWord = (place: Place): boolean =>
      strengthsOf(place).some((own, at) => own >= strength.column && (covered[at] ?? 0) < strength.column);
    const mayJoin = (place: Place): boolean =>
      chosen.length === 0 ||
      chosen.some((other) => schemaOf(other) === schemaOf(place) || isLinked(work, place, [other]));
    const [best] = candidates
      .filter((place) => addsAWord(place) && mayJoin(place))
      .sort((a, b) => gainOf(b) - gainOf(a));
    if (!best) break;
    chosen.push(best);
  }
  return chosen.length > 0 ? { source, ...joinedUp(work, chosen, candidates) } : undefined;
}

export function schemaOf({ table }: Place): string {
  return table.slice(0, table.indexOf("."));
}

function strengthsIn(work: Work, place: Place, terms: string[], values: MentionedValue[]): number[] {
  const { table, columns, descriptions } = wordsOfTable(work, place);
  const held = values.filter(({ source, table }) => source === place.source && table === place.table);
  const kinds: [number, string[]][] = [
    [strength.table, table],
    [strength.column, columns],
    [strength.value, held.map(({ value }) => value)],
    [strength.description, descriptions],
  ];
  return terms.map((term) => kinds.find(([, texts]) => holdsTerm(texts, term))?.[0] ?? 0);
}

function joinedUp(work: Work, chosen: Place[], candidates: Place[]): Omit<Focus, "source"> {
  const tables = chosen.slice(0, 1);
  const links: Link[] = [];
  for (const place of chosen) {
    if (tables.includes(place)) continue;
    const isBridge = (other: Place): boolean =>
      other !== place && isLinked(work, other, tables) && isLinked(work, place, [other]);
    const bridge = isLinked(work, place, tables) ? undefined : [...chosen, ...candidates].find(isBridge);
    for (const next of bridge ? [bridge, place] : [place]) {
      // Which of a flight's two airports is meant, only the question tells.
      const ways = linksTo(work, next, tables);
      if (ways.length === 1) links.push(...ways);
      tables.push(next);
    }
  }
  return { tables, links };
}

function isLinked(work: Work, place: Place, others: Place[]): boolean {
  return linksTo(work, place, others).length > 0;
}

/** To the first of the others that it can be joined to. */
function linksTo(work: Work, { source, table }: Place, others: Place[]): Link[] {
  const grant = openingNamed(work, source)?.grant;
  const toEach = grant ? others.map((other) => linksBetween(table, other.table, grant, work.loaded)) : [];
  return toEach.find((links) => links.length > 0) ?? [];
}
