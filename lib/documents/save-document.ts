import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Actor, can } from "@/lib/access/actor";
import { audited, type Entry } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { digestOf } from "@/lib/search/entry";
import type { Document, Prisma } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { mayRead, noSuchCollection } from "./collections";
import { type DocumentSummary, documentSummaryOf, noSuchDocument } from "./documents";
import { documentExtensions, extensionOf } from "./limits";
import type { ReadDocument } from "./read/read-document";
import { readApart } from "./read-apart";

export type DocumentPlace = { collection: string; name: string };

export type Upload = DocumentPlace & {
  /** Called only once the upload is known to be allowed. */
  bytes: () => Promise<Buffer>;
  /** These outrank what the file says. */
  title?: string;
  date?: string;
  /** If false, a document of the same name is a `conflict`. */
  replace?: boolean;
};

export const documentNameSchema = z
  .string()
  .normalize("NFC")
  .regex(/^[^\p{Cc}/\\]{1,255}$/u, "must be a file's name of up to 255 characters, without a folder");

const passagesPerWrite = 500;

/** Adds or replaces a document, and makes its collection if need be. If anything fails, the old document stays. */
export function saveDocument(upload: Upload, actor: Actor): Promise<DocumentSummary> {
  const save = async (): Promise<DocumentSummary> => {
    requireWriter(actor, upload.collection);
    refuseUnknownKind(upload.name);
    const bytes = await upload.bytes();
    const read = await readApart(upload.name, bytes, actor.id);
    const origin = { bytes: bytes.length, uploadedBy: actor.email };
    return documentSummaryOf(await store().$transaction((tx) => write(tx, upload, read, origin)));
  };
  return audited(change("document.save", upload, actor), save, ({ bytes, passages }) => ({ bytes, passages }));
}

export function deleteDocument(place: DocumentPlace, actor: Actor): Promise<void> {
  return audited(change("document.delete", place, actor), async () => {
    requireWriter(actor, place.collection);
    await store().$transaction(async (tx) => {
      await tx.collection.updateMany({ where: { name: place.collection }, data: { version: randomUUID() } });
      const { count } = await tx.document.deleteMany({ where: { collectionName: place.collection, name: place.name } });
      if (count === 0) throw noSuchDocument(place.name);
    });
  });
}

async function write(
  tx: Prisma.TransactionClient,
  upload: Upload,
  { pieces, ...read }: ReadDocument,
  origin: Pick<Document, "bytes" | "uploadedBy">,
): Promise<Document> {
  const { collection: collectionName, name, title = read.title, date = read.date } = upload;
  // This also locks the collection's row, so that two uploads of one name take turns.
  const { retrieverUrl } = await tx.collection.upsert({
    where: { name: collectionName },
    create: { name: collectionName },
    update: { version: randomUUID() },
  });
  if (retrieverUrl) throw new AppError("conflict", `"${collectionName}" is a retriever, and takes no uploads.`);
  const { count } = await tx.document.deleteMany({ where: { collectionName, name } });
  if (count > 0 && upload.replace === false) {
    throw new AppError("conflict", `There is already a document named "${name}".`);
  }
  const { pages, pagesWithoutText = [] } = read;
  const document = await tx.document.create({
    data: { collectionName, name, title, date, pages, pagesWithoutText, passageCount: pieces.length, ...origin },
  });
  const repeats = new Map<string, number>();
  const passages = pieces.map((piece, position) => {
    const repeat = repeats.get(piece.text) ?? 0;
    repeats.set(piece.text, repeat + 1);
    const id = digestOf(JSON.stringify([collectionName, name, piece.text, repeat]));
    return { id, documentId: document.id, position, ...piece };
  });
  for (let start = 0; start < passages.length; start += passagesPerWrite) {
    await tx.passage.createMany({ data: passages.slice(start, start + passagesPerWrite) });
  }
  return document;
}

function requireWriter(actor: Actor, collection: string): void {
  if (!can(actor, "upload")) throw new AppError("forbidden", 'Your role lacks the permission "upload".');
  if (!mayRead(actor, collection)) throw noSuchCollection(collection);
}

function refuseUnknownKind(name: string): void {
  if (extensionOf(name)) return;
  const formats = documentExtensions.map((extension) => `.${extension}`).join(", ");
  throw new AppError("invalid", `"${name}" is not a kind of document that can be read.`, `Upload ${formats}.`);
}

function change(action: string, { collection, name }: DocumentPlace, actor: Actor): Entry {
  return { actor, kind: "admin", details: { action, subject: `${collection}/${name}` } };
}
