import { z } from "zod";
import { type Actor, can } from "@/lib/access/actor";
import { isGranted } from "@/lib/access/role";
import { AppError } from "@/lib/errors";
import type { Collection } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";

export type CollectionSummary = {
  name: string;
  description?: string;
  documents: number;
  /** Set for a retriever. Only admins are told its address. */
  retriever?: { url?: string; hasKey?: boolean };
};

export const collectionNameSchema = z
  .string()
  .normalize("NFC")
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u, "must be 1 to 64 letters, digits, hyphens and underscores");

/** The collections that the actor may search and that have something to find. */
export async function collectionsFor(actor: Actor): Promise<{ name: string; description?: string }[]> {
  const collections = await searchableCollections(actor);
  return collections.map(({ name, description }) => ({ name, description: description ?? undefined }));
}

export async function searchableCollections(actor: Actor): Promise<Collection[]> {
  if (!can(actor, "admin") && actor.role.collections.length === 0) return [];
  const where = { OR: [{ retrieverUrl: { not: null } }, { documents: { some: {} } }] };
  const collections = await store().collection.findMany({ where, orderBy: { name: "asc" } });
  return collections.filter(({ name }) => mayRead(actor, name));
}

export async function listCollections(actor: Actor): Promise<CollectionSummary[]> {
  const include = { _count: { select: { documents: true } } };
  const rows = await store().collection.findMany({ include, orderBy: { name: "asc" } });
  return rows.filter(({ name }) => mayRead(actor, name)).map((row) => summaryOf(row, row._count.documents, actor));
}

/** A collection that the actor may not read is reported in the same words as one that does not exist. */
export async function requireCollection(actor: Actor, name: string): Promise<Collection> {
  const collection = mayRead(actor, name) && (await store().collection.findUnique({ where: { name } }));
  if (!collection) throw noSuchCollection(name);
  return collection;
}

export function mayRead(actor: Actor, collection: string): boolean {
  return can(actor, "admin") || isGranted(actor.role.collections, collection);
}

export function noSuchCollection(name: string): AppError {
  return new AppError("not_found", `There is no collection named "${name}".`);
}

export function summaryOf(collection: Collection, documents: number, actor: Actor): CollectionSummary {
  const { name, description, retrieverUrl, encryptedKey } = collection;
  const settings = retrieverUrl && can(actor, "admin") ? { url: retrieverUrl, hasKey: encryptedKey !== null } : {};
  return { name, description: description ?? undefined, documents, retriever: retrieverUrl ? settings : undefined };
}
