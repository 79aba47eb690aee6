const marks = "(?: ?\\[\\d{1,2}\\])*";
const latinEnd = `(?<!\\b(?:vs|approx|e\\.g|i\\.e|Inc|Mr|Ms|Dr|St)|(?:^|\\n) *\\d{1,2})[.!?]["”)*]*${marks} +(?=[^a-z\\s])`;
const sentencePattern = new RegExp(`[^\\n]*?(?:(?:[。！？]${marks}|${latinEnd})\\n*|\\n+|$)`, "g");

/** Sentences and lines, each with its citation marks and the space after it: joined, they are the text again. */
export function sentencesOf(text: string): string[] {
  return (text.match(sentencePattern) ?? []).filter((sentence) => sentence !== "");
}

/** The sentences of one table or numbered list share a `block`. `heading` is a table's first line, or a lead-in. */
export type Sentence = { text: string; block: number; heading: string };

export function laidOut(prose: string): Sentence[] {
  const sentences: Sentence[] = [];
  let wasInBlock = false;
  for (const text of sentencesOf(prose)) {
    const last = sentences.at(-1);
    const isInBlock: boolean =
      last && !last.text.endsWith("\n") ? wasInBlock : /^\s*(\||\d{1,2}(?:[.)] |、))/.test(text);
    if (last && isInBlock && wasInBlock) {
      sentences.push({ text, block: last.block, heading: last.heading });
    } else {
      const leadIn = last && (isLeadIn(last.text) ? last.text : /^\s*[-*+] /.test(text) ? last.heading : "");
      sentences.push({ text, block: sentences.length, heading: `${text.startsWith("|") ? text : ""}${leadIn ?? ""}` });
    }
    wasInBlock = isInBlock;
  }
  return sentences;
}

export function isLeadIn(text: string): boolean {
  return /[:：][\s*]*$/.test(text);
}
