import type { Opening } from "@/lib/sandbox/grants";
import type { ColumnProfile } from "@/lib/sandbox/learn-profile";
import { knownProfile } from "@/lib/sandbox/stored-values";
import { termsOf } from "@/lib/search/terms";
import { matchesOf, type Shelves, shelve, soughtAs } from "./near-values";

export type MentionedValue = { source: string; table: string; column: string; value: string };

const mostMentions = 12;
const shelved = new WeakMap<ColumnProfile, Shelves>();

/** The stored values that a text mentions, in any case or slightly misspelt, among those that have been learnt. */
export function mentionedValues(text: string, openings: Opening[]): MentionedValue[] {
  const sought = phrasesIn(text).map(soughtAs);
  const found: (MentionedValue & { phrase: string; slips: number })[] = [];
  for (const opening of openings) {
    for (const table of opening.grant.tables.keys()) {
      for (const [column, profile] of knownProfile(opening, table) ?? []) {
        if (profile.values.length === 0) continue;
        const matches = matchesOf(sought, shelvesOf(profile));
        found.push(...matches.map((match) => ({ source: opening.source.name, table, column, ...match })));
      }
    }
  }
  const exact = new Set(found.filter(({ slips }) => slips === 0).map(({ phrase }) => phrase));
  const mentions = found
    .filter(
      ({ phrase, slips }) =>
        slips === 0 || ![...exact].some((other) => phrase.includes(other) && other.length + 2 >= phrase.length),
    )
    .sort((a, b) => a.slips - b.slips || b.phrase.length - a.phrase.length)
    .map(({ source, table, column, value }) => ({ source, table, column, value }));
  return [...new Map(mentions.map((mention) => [JSON.stringify(mention), mention])).values()].slice(0, mostMentions);
}

function shelvesOf(profile: ColumnProfile): Shelves {
  const known = shelved.get(profile);
  if (known) return known;
  const shelves = shelve(profile.values, (value) => wordsOf(value).join(""));
  shelved.set(profile, shelves);
  return shelves;
}

/** Every run of up to eight words, without the spaces. A Chinese character counts as a word. */
function phrasesIn(text: string): string[] {
  const words = wordsOf(text).slice(0, 80);
  const runs = words.flatMap((_, start) =>
    words.slice(start, start + 8).map((_, more) => words.slice(start, start + more + 1)),
  );
  const meaningful = runs.filter((run) => run.length > 1 || termsOf(run.join("")).length > 0);
  return [...new Set(meaningful.map((run) => run.join("")))].filter((phrase) => phrase.length > 1);
}

function wordsOf(text: string): string[] {
  const unaccented = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return unaccented.match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\d])+/gu) ?? [];
}
