const marks = "(?: ?\\[\\d{1,2}\\])*";
const latinEnd = `(?<!\\b(?:vs|approx|e\\.g|i\\.e|Inc|Mr|Ms|Dr|St)|(?:^|\\n) *\\d{1,2})[.!?]["”)*]*${marks} +(?=[^a-z\\s])`;
const sentencePattern = new RegExp(`[^\\n]*?(?:(?:[。！？]${marks}|${latinEnd})\\n*|\\n+|$)`, "g");

/** Sentences and lines, each with its citation marks and the space after it: joined, they are the text again. */
export function sentencesOf(text: string): string[] {
  return (text.match(sentencePattern) ?? []).filter((sentence) => sentence !== "");
}
