import type { Passage } from "@/lib/documents/passage";
import { termsOf } from "@/lib/search/terms";
import type { Citation } from "../turn";
import { languageOf } from "../words";
import { sentencesOf } from "./sentences";

export const citationMark = /\s*[[【](\d{1,2}(?:\s*[,，]\s*\d{1,2})*)[\]】]/g;

// The share of a sentence's words that a passage must have for the sentence to rest on it without saying so.
const enoughOverlap = 0.6;

/** The passages that a sentence rests on: those that it marks as [n], or else the one that has most of its words. */
export function citedPassages(sentence: string, passages: Passage[]): Passage[] {
  const claim = sentence.replace(citationMark, "");
  const numbers = [...sentence.matchAll(citationMark)].flatMap((mark) => mark[1]?.split(/[,，]/) ?? []);
  const marked = [...new Set(numbers.flatMap((number) => passages[Number(number) - 1] ?? []))];
  // Words cannot be compared across languages, so there the mark is taken at its word.
  const bearsOn = ({ text }: Passage): boolean => overlap(claim, text) > 0 || languageOf(claim) !== languageOf(text);
  if (marked.some(bearsOn)) return marked.filter(bearsOn);
  const closest = best(passages, (passage) => overlap(claim, passage.text));
  return closest && overlap(claim, closest.text) >= enoughOverlap ? [closest] : [];
}

/** Whether all that the sentence puts in quotation marks stands in one of the passages. */
export function quotesTruly(sentence: string, passages: Passage[]): boolean {
  const squeezed = (text: string): string => text.toLowerCase().replace(/[\s\p{P}]/gu, "");
  const quotes = [...sentence.matchAll(/["“「]([^"”」]{12,})["”」]/g)].map((quote) => squeezed(quote[1] ?? ""));
  return quotes.every((quote) => passages.some((passage) => squeezed(passage.text).includes(quote)));
}

/** The quote is cut from the passage here, so it occurs there whatever the model wrote. */
export function citationOf(claim: string, passage: Passage): Citation {
  const { id, collection, document, page, date, text } = passage;
  const quote = best(sentencesOf(text), (sentence) => overlap(claim, sentence)) ?? text;
  return { passage: id, collection, document, page, date, quote: quote.trim().slice(0, 500) };
}

function overlap(claim: string, text: string): number {
  const words = new Set(termsOf(text));
  const claimed = termsOf(claim);
  return claimed.filter((word) => words.has(word)).length / Math.max(1, claimed.length);
}

function best<T>(items: T[], score: (item: T) => number): T | undefined {
  return items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;
}
