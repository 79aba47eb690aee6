import { lexer, type Token } from "marked";

/** Whether a text mentions something that is withheld. */
export type Tells = (text: string) => boolean;

const sentenceEnd = /(?<=[.!?]\s|[。！？])/;

/** The text without what tells, and with no trace of it. What follows a sentence may speak of it, so that goes too. */
export function pruneMarkdown(markdown: string, tells: Tells): string {
  if (!tells(markdown)) return markdown;
  const kept: string[] = [];
  let droppedDepth = Infinity;
  for (const block of lexer(markdown)) {
    if (block.type === "heading" && block.depth <= droppedDepth) {
      droppedDepth = tells(block.raw) ? block.depth : Infinity;
    }
    if (droppedDepth === Infinity) kept.push(tells(block.raw) ? pruneBlock(block, tells) : block.raw);
  }
  return kept
    .join("")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

function pruneBlock(block: Token, tells: Tells): string {
  if (block.type === "list") return block.items.map((item: Token) => upToTelling(item.raw, tells)).join("");
  if (block.type === "table") {
    const rows = block.raw.split(/(?<=\n)/);
    return tells(rows[0] ?? "") ? "" : rows.filter((row) => !tells(row)).join("");
  }
  return block.type === "code" ? "" : upToTelling(block.raw, tells);
}

function upToTelling(passage: string, tells: Tells): string {
  if (!tells(passage)) return passage;
  const [beforeCode = ""] = passage.split(/```|~~~/, 1);
  const sentences = beforeCode.split(sentenceEnd);
  const telling = sentences.findIndex(tells);
  const start = (telling < 0 ? sentences : sentences.slice(0, telling)).join("");
  // The number of a list item is no sentence, and a quotation can span two.
  return /\p{L}/u.test(start) && !tells(start) ? `${start.trimEnd()}\n` : "";
}
