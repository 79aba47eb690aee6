import { LRUCache } from "lru-cache";

type Counts = { estimate: number; fewest: number };

const ideographs = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}";
const piece = new RegExp(
  `(?<latin>[A-Z]*[a-z]+|[A-Z]+)|(?<digits>\\d+)|(?<space>\\s+)|(?<signs>[!-/:-@[-\`{-~]+)` +
    `|(?<dense>[${ideographs}]+)|(?<letters>(?:(?![${ideographs}])[\\p{L}\\p{M}])+)|.`,
  "gsu",
);

// A prompt is measured several times while it is fitted, and most of its lines are those of the prompt before.
const counted = new LRUCache<string, Counts>({ maxSize: 2_000_000, sizeCalculation: (_, line) => line.length + 50 });

/**
 * About how many tokens a text takes, erring high, with no tokenizer. Characters divided by four would be several
 * times too low for Chinese, figures and identifiers, which is what prompts here are made of.
 */
export function estimateTokens(text: string): number {
  return Math.ceil(text.split("\n").reduce((tokens, line) => tokens + 1 + countsOf(line).estimate, 0));
}

/** A count that even the thriftiest tokenizer stays above. A server that reports fewer did not read the whole text. */
export function fewestTokens(text: string): number {
  return Math.floor(text.split("\n").reduce((tokens, line) => tokens + countsOf(line).fewest, 0));
}

function countsOf(line: string): Counts {
  const known = counted.get(line);
  if (known) return known;
  const counts = { estimate: 0, fewest: 0 };
  for (const { 0: found, groups = {} } of line.matchAll(piece)) {
    counts.estimate += estimateOf(found.length, groups);
    counts.fewest += fewestOf(found.length, groups);
  }
  counted.set(line, counts);
  return counts;
}

function estimateOf(length: number, kind: Record<string, string | undefined>): number {
  if (kind.latin) return Math.max(1, length / (length > 12 ? 3 : 5.5));
  if (kind.space) return length === 1 ? 0.1 : Math.ceil(length / 8);
  if (kind.digits || kind.dense) return length;
  return kind.signs || kind.letters ? Math.ceil(length / 2) : length * 1.5;
}

function fewestOf(length: number, kind: Record<string, string | undefined>): number {
  if (kind.latin || kind.letters) return 0.85;
  if (kind.digits) return Math.ceil(length / 3);
  if (kind.dense) return length * 0.35;
  return kind.signs ? 0.3 : 0;
}
