import { distance } from "fastest-levenshtein";

const shown = 5;
const maxLength = 80;

/** The stored values most like a text, the nearest first. Long texts are no help in a message. */
export function nearestValues(text: string, values: string[]): string[] {
  return [...new Set(values)]
    .filter((value) => value.length <= maxLength)
    .map((value) => ({ value, gap: gapBetween(text, value) }))
    .sort((one, other) => one.gap - other.gap)
    .slice(0, shown)
    .map(({ value }) => value);
}

/** Whether a text is probably a misspelling or a part of a value. */
export function isNear(text: string, value: string): boolean {
  return gapBetween(text, value) <= 0.3;
}

function gapBetween(text: string, value: string): number {
  const [one, other] = [text.slice(0, maxLength).trim().toLowerCase(), value.trim().toLowerCase()];
  const gap = distance(one, other) / Math.max(one.length, other.length, 1);
  const isPart = Math.min(one.length, other.length) > 1 && (one.includes(other) || other.includes(one));
  return isPart ? gap * 0.3 : gap;
}
