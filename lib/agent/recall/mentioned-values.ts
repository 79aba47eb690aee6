import { distance } from "fastest-levenshtein";
import type { Opening } from "@/lib/sandbox/grants";
import type { ColumnProfile } from "@/lib/sandbox/learn-profile";
import { knownProfile } from "@/lib/sandbox/stored-values";
import { termsOf } from "@/lib/search/terms";

export type MentionedValue = { source: string; table: string; column: string; value: string };

/** Stored values by their first letter and length, each with its plain spelling. */
type Shelves = Map<string, [plain: string, stored: string][]>;

const mostMentions = 12;
const shelved = new WeakMap<ColumnProfile, Shelves>();

/** The stored values that a text mentions, in any case or slightly misspelt, among those that have been learnt. */
export function mentionedValues(text: string, openings: Opening[]): MentionedValue[] {
  const phrases = phrasesIn(text);
  const found: (MentionedValue & { phrase: string; slips: number })[] = [];
  for (const opening of openings) {
    for (const table of opening.grant.tables.keys()) {
      for (const [column, profile] of knownProfile(opening, table) ?? []) {
        if (profile.values.length === 0) continue;
        const matches = phrases.flatMap((phrase) => matchesOf(phrase, shelvesOf(profile)));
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

function matchesOf(phrase: string, shelves: Shelves): { phrase: string; value: string; slips: number }[] {
  // Codes and numbers that differ by a character are different things.
  const allowed = /\d/.test(phrase) ? 0 : Number(phrase.length >= 5) + Number(phrase.length >= 9);
  const matches = [];
  for (let length = phrase.length - allowed; length <= phrase.length + allowed; length++) {
    for (const [plain, value] of shelves.get(`${phrase[0]}${length}`) ?? []) {
      const slips = allowed > 0 ? distance(plain, phrase) : Number(plain !== phrase);
      if (slips <= allowed) matches.push({ phrase, value, slips });
    }
  }
  return matches;
}

function shelvesOf(profile: ColumnProfile): Shelves {
  const known = shelved.get(profile);
  if (known) return known;
  const shelves: Shelves = new Map();
  for (const value of profile.values) {
    const plain = wordsOf(value).join("");
    const key = `${plain[0]}${plain.length}`;
    const shelf = shelves.get(key) ?? [];
    shelf.push([plain, value]);
    shelves.set(key, shelf);
  }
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
