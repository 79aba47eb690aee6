import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { chineseStopWords, englishStopWords } from "./stop-words";

const unspaced = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Hangul}\\p{Script=Thai}ー";
const pieces = new RegExp(
  `([${unspaced}]+)|(\\d+(?:,\\d{3}(?!\\d))*(?:\\.\\d+)?)|(?:(?![${unspaced}])[\\p{L}\\p{M}]){1,64}`,
  "gu",
);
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
const knownWords = new Map<string, string[]>();
const knownTexts = new LRUCache<string, string[]>({
  maxSize: 10_000_000,
  sizeCalculation: (_terms, text) => text.length + 100,
});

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

/** `termsOf` for a text that comes up in question after question. The list is shared, so do not change it. */
export function keptTermsOf(text: string): string[] {
  const terms = knownTexts.get(text) ?? termsOf(text);
  knownTexts.set(text, terms);
  return terms;
}

export function isFigure(term: string): boolean {
  return term.charCodeAt(0) <= "9".charCodeAt(0);
}

/** A name as people would write it: `KilnBatch_id` is "Kiln Batch id". */
export function spacedOut(name: string): string {
  return name.split(humps).join(" ").replaceAll("_", " ");
}

function pairsOf(run: string): string[] {
  return run.split(chineseStopWords).flatMap((part) => {
    const characters = [...part];
    if (characters.length === 1) return characters;
    return characters.slice(1).map((character, index) => characters[index] + character);
  });
}

function stemsOf(word: string): string[] {
  let stems = knownWords.get(word);
  if (!stems) {
    stems = word
      .split(humps)
      .map((part) => withoutAccents(part.toLowerCase()))
      .filter((part) => part !== "" && !englishStopWords.has(part))
      .map((part) => stemmer(irregularPlurals.get(part) ?? part));
    if (knownWords.size > 100_000) knownWords.clear();
    knownWords.set(word, stems);
  }
  return stems;
}

function withoutAccents(word: string): string {
  return word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}
