import type { Block } from "./block";

export type Piece = { page?: number; heading?: string; text: string };

// In Latin letters: about what the built-in embedding model reads of a text.
const passageSize = 1200;
const tableSize = 6000;
const longestHeading = 200;
// After a line, a sentence, a word; and last, anywhere but inside a character.
const breaks = [/(?<=\n)/, /(?<=[.!?;]\s|[。！？；])/, /(?<=[\s，、])/, /(?:)/u];

/** Passages never cross a heading or a page. A table stays whole, with the short text that leads up to it. */
export function splitBlocks(blocks: Block[]): Piece[] {
  const pieces: Piece[] = [];
  let headings: { level: number; text: string }[] = [];
  let open: Piece | undefined;
  for (const [at, block] of blocks.entries()) {
    if (block.kind === "heading") {
      headings = [...headings.filter(({ level }) => level < block.level), block];
      open = undefined;
      const next = blocks[at + 1];
      const hasBody = next && (next.kind !== "heading" || next.level > block.level);
      if (hasBody && block.text.length <= longestHeading) continue;
    }
    const heading = headings.map(({ text }) => text.slice(0, longestHeading).toWellFormed()).join(" › ") || undefined;
    for (const text of block.kind === "table" ? partsOfTable(block.text) : partsOf(block.text, passageSize)) {
      const joins = block.kind === "table" ? passageSize / 2 : passageSize - sizeOf(text);
      if (open && open.page === block.page && sizeOf(open.text) <= joins) open.text += `\n\n${text}`;
      else {
        open = { page: block.page, heading, text };
        pieces.push(open);
      }
    }
  }
  return pieces;
}

/** Only a table too long for a prompt is cut, between rows, and each part repeats the header. */
function partsOfTable(table: string): string[] {
  if (sizeOf(table) <= tableSize) return [table];
  const header = /^.*\n(?:[\s|:-]+\n)?/.exec(table)?.[0] ?? "";
  if (sizeOf(header) > tableSize / 2) return partsOf(table, tableSize);
  return partsOf(table.slice(header.length), tableSize / 2).map((rows) => header + rows);
}

function partsOf(text: string, size: number): string[] {
  return cut(text, size, 0)
    .map((part) => part.trim())
    .filter(Boolean);
}

function cut(text: string, size: number, depth: number): string[] {
  const separator = breaks[depth];
  if (!separator || sizeOf(text) <= size) return [text];
  const parts: string[] = [];
  let room = 0;
  for (const bit of text.split(separator).flatMap((bit) => cut(bit, size, depth + 1))) {
    const needed = sizeOf(bit);
    if (needed > room) room = size;
    if (room === size) parts.push(bit);
    else parts[parts.length - 1] += bit;
    room -= needed;
  }
  return parts;
}

/** A Chinese character, three bytes, says about as much as three letters. */
function sizeOf(text: string): number {
  return Buffer.byteLength(text);
}
