import { AppError, isAppError } from "@/lib/errors";
import { type DocumentExtension, documentLimits, extensionOf } from "../limits";
import type { Block, Content } from "./block";
import { decodeText } from "./decode-text";
import { readHtml } from "./read-html";
import { readMarkdown, readText } from "./read-markdown";
import { type Piece, splitBlocks } from "./split-blocks";
import { dateOf, titleOf } from "./title-and-date";

export type ReadDocument = Omit<Content, "blocks"> & { pieces: Piece[] };

type Reader = (bytes: Buffer) => Content | Promise<Content>;

const readers: Record<DocumentExtension, Reader> = {
  pdf: async (bytes) => (await import("./read-pdf")).readPdf(bytes),
  docx: async (bytes) => (await import("./read-docx")).readDocx(bytes),
  md: (bytes) => readMarkdown(decodeText(bytes)),
  markdown: (bytes) => readMarkdown(decodeText(bytes)),
  html: (bytes) => readHtml(decodeText(bytes)),
  htm: (bytes) => readHtml(decodeText(bytes)),
  txt: (bytes) => readText(decodeText(bytes)),
};

/** Turns a file into passages. It can take long and need much memory, so the server calls it through `readApart`. */
export async function readDocument(name: string, bytes: Buffer): Promise<ReadDocument> {
  const raw = await contentOf(name, bytes);
  const content = { ...raw, blocks: raw.blocks.map(cleaned).filter(({ text }) => text !== "") };
  const characters = content.blocks.reduce((sum, { text }) => sum + text.length, 0);
  if (characters === 0) throw new AppError("invalid", "The file has no text.");
  refuseBeyond(characters, documentLimits.characters, "characters");
  const pieces = splitBlocks(content.blocks);
  refuseBeyond(pieces.length, documentLimits.passages, "passages");
  const { pages, pagesWithoutText } = content;
  return { title: titleOf(content), date: dateOf(content, name), pages, pagesWithoutText, pieces };
}

async function contentOf(name: string, bytes: Buffer): Promise<Content> {
  const extension = extensionOf(name) ?? "txt";
  if (bytes.length === 0) throw new AppError("invalid", "The file is empty.");
  try {
    return await readers[extension](bytes);
  } catch (error) {
    if (isAppError(error)) throw error;
    const hint = "Open it, save it again, and upload the copy.";
    throw new AppError("invalid", `The file is damaged, or is not really a .${extension} file.`, hint);
  }
}

function cleaned(block: Block): Block {
  const text = block.text.replace(/(?<![ \t])[ \t]+$/gm, "").replace(/[\0\u00ad\u200b\ufeff]/g, "");
  return { ...block, text: text.toWellFormed().trim() };
}

function refuseBeyond(count: number, limit: number, unit: string): void {
  if (count <= limit) return;
  const message = `The file has ${count.toLocaleString("en")} ${unit}, over the limit of ${limit.toLocaleString("en")}.`;
  throw new AppError("too_large", message, "Split it into several files.");
}
