import { distance } from "fastest-levenshtein";

/** Stored values by their first letter and length, each with its plain spelling. */
export type Shelves = Map<number, { plain: string; value: string; letters: number }[]>;

/** A phrase of a question, and how many slips may lie between it and a value. */
export type Sought = { phrase: string; allowed: number; letters: number };

export function shelve(values: string[], plainOf: (value: string) => string): Shelves {
  const spelt = values.map((value) => {
    const plain = plainOf(value);
    return { plain, value, letters: lettersOf(plain) };
  });
  return Map.groupBy(spelt, ({ plain }) => shelfKey(plain, plain.length));
}

export function soughtAs(phrase: string): Sought {
  // Codes and numbers that differ by a character are different things.
  const allowed = /\d/.test(phrase) ? 0 : Number(phrase.length >= 5) + Number(phrase.length >= 9);
  return { phrase, allowed, letters: lettersOf(phrase) };
}

/** The values that begin as a phrase does, and are within its slips. */
export function matchesOf(sought: Sought[], shelves: Shelves): { phrase: string; value: string; slips: number }[] {
  const matches = [];
  for (const { phrase, allowed, letters } of sought) {
    for (let length = phrase.length - allowed; length <= phrase.length + allowed; length++) {
      const shelf = shelves.get(shelfKey(phrase, length));
      if (!shelf) continue;
      for (const { plain, value, letters: own } of shelf) {
        // A slip takes away at most one letter, and brings in at most one.
        if (hasMoreBits(letters & ~own, allowed) || hasMoreBits(own & ~letters, allowed)) continue;
        const slips = distance(plain, phrase);
        if (slips <= allowed) matches.push({ phrase, value, slips });
      }
    }
  }
  return matches;
}

function shelfKey(text: string, length: number): number {
  return length * 0x10000 + text.charCodeAt(0);
}

/** A bit for each letter that the text has. Letters that share a bit only let more values through to be compared. */
function lettersOf(text: string): number {
  let letters = 0;
  for (let at = 0; at < text.length; at++) letters |= 1 << (text.charCodeAt(at) % 32);
  return letters;
}

function hasMoreBits(bits: number, most: number): boolean {
  return bits !== 0 && (most === 0 || hasMoreBits(bits & (bits - 1), most - 1));
}
