import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { chineseStopWords, englishStopWords } from "./stop-words";

const unspaced = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}\\p{Script=Thai}ー";
const pieces = new RegExp(`([${unspaced}]+)|(\\d+(?:[.,]\\d+)*)|(?:(?![${unspaced}])[\\p{L}\\p{M}])+`, "gu");
const humps = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const irregularPlurals = new Map([
  ["people", "person"],
  ["children", "child"],
  ["men", "man"],
  ["women", "woman"],
  ["indices", "index"],
  ["criteria", "criterion"],
  ["statuses", "status"],
  ["analyses", "analysis"],
]);
const known = new LRUCache<string, string[]>({ max: 100_000 });

/**
 * What a text is matched by, in order and without stop words: the stems of its words, with snake_case and camelCase
 * taken apart, and each pair of neighbouring characters where a script has no spaces.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [piece, characters, number] of text.normalize("NFKC").matchAll(pieces)) {
    if (number) terms.push(number.replaceAll(",", ""));
    else for (const term of characters ? pairsOf(characters) : stemsOf(piece)) terms.push(term);
  }
  return terms;
}

function pairsOf(run: string): string[] {
  return run.split(chineseStopWords).flatMap((part) => {
    const characters = [...part];
    if (characters.length === 1) return characters;
    return characters.slice(1).map((character, index) => characters[index] + character);
  });
}

function stemsOf(word: string): string[] {
  let stems = known.get(word);
  if (!stems) {
    stems = word
      .split(humps)
      .map((part) => withoutAccents(part.toLowerCase()))
      .filter((part) => part !== "" && !englishStopWords.has(part))
      .map((part) => stemmer(irregularPlurals.get(part) ?? part));
    known.set(word, stems);
  }
  return stems;
}

function withoutAccents(word: string): string {
  return word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}
