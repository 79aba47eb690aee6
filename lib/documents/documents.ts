import { z } from "zod";
import { type Actor, can } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { indexStatus, isWaiting } from "@/lib/search/indexer";
import type { Document, Passage as PassageRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { collectionIndexOf } from "./collection-index";
import { mayRead, requireCollection } from "./collections";
import type { Passage } from "./passage";

export type DocumentSummary = {
  collection: string;
  name: string;
  title?: string;
  date?: string;
  pages?: number;
  /** Blank or scanned pages, on which nothing can be found. */
  pagesWithoutText: number[];
  passages: number;
  bytes: number;
  uploadedAt: string;
};

/** `pending` passages are found by their words, but not yet by their meaning. */
export type ListedDocument = DocumentSummary & { pending: number; uploadedBy?: string };
export type DocumentList = { documents: ListedDocument[]; total: number };
export type ShownPassage = Pick<Passage, "id" | "page" | "heading" | "text"> & { position: number };
export type Excerpt = { document: DocumentSummary; passages: ShownPassage[] };

export const rangeSchema = z.object({
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
  limit: z.coerce.number().int().min(1).max(500).default(50),
});

type Range = z.infer<typeof rangeSchema>;

export async function listDocuments(actor: Actor, name: string, range: Range & { q?: string }): Promise<DocumentList> {
  const collection = await requireCollection(actor, name);
  const like = { contains: range.q?.replace(/[\\%_]/g, "\\$&") ?? "", mode: "insensitive" } as const;
  const where = { collectionName: name, OR: [{ name: like }, { title: like }] };
  const [rows, total, { slots, keywords }] = await Promise.all([
    store().document.findMany({ where, orderBy: { name: "asc" }, skip: range.offset, take: range.limit }),
    store().document.count({ where }),
    collectionIndexOf(collection),
  ]);
  const isIndexing = indexStatus().pending > 0;
  const documents = rows.map((row) => {
    const passages = isIndexing ? (slots.get(row.id) ?? []).flatMap((slot) => keywords.items[slot] ?? []) : [];
    const uploadedBy = can(actor, "upload") ? row.uploadedBy : undefined;
    return { ...documentSummaryOf(row), pending: passages.filter(isWaiting).length, uploadedBy };
  });
  return { documents, total };
}

export async function readExcerpt(actor: Actor, collection: string, name: string, range: Range): Promise<Excerpt> {
  await requireCollection(actor, collection);
  const row = await store().document.findUnique({
    where: { collectionName_name: { collectionName: collection, name } },
  });
  if (!row) throw noSuchDocument(name);
  return excerptOf(row, range);
}

/** A cited passage, between the one before it and the one after. */
export async function openPassage(actor: Actor, id: string): Promise<Excerpt> {
  const passage = await store().passage.findUnique({ where: { id }, include: { document: true } });
  if (!passage || !mayRead(actor, passage.document.collectionName)) {
    throw new AppError("not_found", "There is no such passage.", "Its document may have been changed or deleted.");
  }
  const offset = Math.max(0, passage.position - 1);
  return excerptOf(passage.document, { offset, limit: passage.position + 2 - offset });
}

export function documentSummaryOf(row: Document): DocumentSummary {
  return {
    collection: row.collectionName,
    name: row.name,
    title: row.title ?? undefined,
    date: row.date ?? undefined,
    pages: row.pages ?? undefined,
    pagesWithoutText: row.pagesWithoutText,
    passages: row.passageCount,
    bytes: row.bytes,
    uploadedAt: row.uploadedAt.toISOString(),
  };
}

export function noSuchDocument(name: string): AppError {
  return new AppError("not_found", `There is no document named "${name}".`);
}

async function excerptOf(document: Document, { offset, limit }: Range): Promise<Excerpt> {
  const rows = await store().passage.findMany({
    where: { documentId: document.id, position: { gte: offset, lt: offset + limit } },
    orderBy: { position: "asc" },
  });
  return { document: documentSummaryOf(document), passages: rows.map(shown) };
}

function shown({ id, position, page, heading, text }: PassageRow): ShownPassage {
  return { id, position, page: page ?? undefined, heading: heading ?? undefined, text };
}
