import type Decimal from "decimal.js";
import { LRUCache } from "lru-cache";
import { datesIn } from "./dates";
import type { Span } from "./evidence";
import { type Figure, figuresIn, statedBy, valuesIn } from "./figures";

// Each figure of a reply is held against the same few texts.
const knownValues = new LRUCache<string, Decimal[]>({ max: 200 });

export function isInTexts(figure: Figure, texts: string[]): boolean {
  const isStated = statedBy(figure);
  return texts.some((text) => valuesOfText(text).some(isStated));
}

/** Whether the sentence uses a figure of these texts as they do: on the same side of it, and beside the same word. */
export function isRestated(figure: Figure, sentence: string, texts: string[]): boolean {
  const [before, after] = neighbours(figure, sentence);
  const isStated = statedBy({ ...figure, isNegative: false, side: undefined });
  return texts.some((text) =>
    figuresIn(text).some((original) => {
      const [value] = valuesIn(text.slice(original.start, original.end));
      if (!value || !isStated(value) || original.side !== figure.side) return false;
      const [wasBefore, wasAfter] = neighbours(original, text);
      return figure.side || (before && before === wasBefore) || (after && after === wasAfter);
    }),
  );
}

/** The year that a figure is, where it stands as one. */
export function yearOf({ start, end }: Figure, sentence: string): number | undefined {
  const text = sentence.slice(start, end);
  const isAmount =
    /(\p{Sc}|\b(is|are|was|were)\s|[为是共有]\s?)$/u.test(sentence.slice(0, start)) &&
    !/^\s?年/.test(sentence.slice(end));
  return /^(19|20)\d\d$/.test(text) && !isAmount ? Number(text) : undefined;
}

/** Blanks out dates and times, whose parts are no figures. */
export function withoutDates(text: string): string {
  const dateless = datesIn(text).reduce(blank, text);
  return dateless.replace(/\b\d\d?:\d\d(:\d\d(\.\d+)?)?([-+]\d\d)?/g, (time) => " ".repeat(time.length));
}

export function blank(text: string, { start, end }: Span): string {
  return text.slice(0, start) + "█".repeat(end - start) + text.slice(end);
}

function valuesOfText(text: string): Decimal[] {
  const values = knownValues.get(text) ?? valuesIn(withoutDates(text));
  knownValues.set(text, values);
  return values;
}

function neighbours({ start, end }: Figure, text: string): (string | undefined)[] {
  const lowered = text.toLowerCase();
  const before = /([a-z]+|\p{Lo})[^\p{L}\d.]*$/u.exec(lowered.slice(Math.max(0, start - 40), start))?.[1];
  const after = /^[^\p{L}\d.,?]*([a-z]+|\p{Lo})/u.exec(lowered.slice(end, end + 40))?.[1];
  return [before, after?.replace(/s$/, "")];
}
