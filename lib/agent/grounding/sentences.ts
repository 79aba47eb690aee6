const marks = "(?: ?\\[\\d{1,2}\\])*";
const latinEnd = `(?<!\\b(?:vs|approx|e\\.g|i\\.e|Inc|Mr|Ms|Dr|St)|(?:^|\\n) *\\d{1,2})[.!?]["”)*]*${marks} +(?=[^a-z\\s])`;
const sentencePattern = new RegExp(`[^\\n]*?(?:(?:[。！？]${marks}|${latinEnd})\\n*|\\n+|$)`, "g");

/** Sentences and lines, each with its citation marks and the space after it: joined, they are the text again. */
export function sentencesOf(text: string): string[] {
  return (text.match(sentencePattern) ?? []).filter((sentence) => sentence !== "");
}

/** A lead-in and the lines of its list or table share a `block`. `heading` is the lead-in. */
export type Sentence = { text: string; block: number; heading: string };

export function laidOut(prose: string): Sentence[] {
  const sentences: Sentence[] = [];
  let wasInBlock = false;
  for (const text of sentencesOf(prose)) {
    const last = sentences.at(-1);
    const isInBlock: boolean =
      last && !last.text.endsWith("\n") ? wasInBlock : /^\s*(\||[-*+] |\d{1,2}(?:[.)] |、))/.test(text);
    if (last && isLeadIn(last.text)) sentences.push({ text, block: last.block, heading: last.text });
    else if (last && isInBlock && wasInBlock) sentences.push({ ...last, text });
    else sentences.push({ text, block: sentences.length, heading: "" });
    wasInBlock = isInBlock;
  }
  return sentences;
}

export function isLeadIn(text: string): boolean {
  return /[:：][\s*]*$/.test(text);
}
