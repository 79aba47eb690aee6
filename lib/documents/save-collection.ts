import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Details } from "@/lib/audit/event";
import { audited, type Entry } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { httpUrl } from "@/lib/net/address";
import { encrypt } from "@/lib/store/encryption";
import type { Collection } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type CollectionSummary, noSuchCollection, summaryOf } from "./collections";

type Settings = Pick<Collection, "description" | "retrieverUrl" | "encryptedKey">;

export const collectionInputSchema = z.strictObject({
  description: z.string().trim().max(500).optional(),
  retriever: z
    .strictObject({
      url: httpUrl
        .max(1000)
        .refine((url) => !/^[^/]*\/\/[^/]*@|[?&][^=&]*(key|token|sig)/i.test(url), "must not hold a password or key"),
      /** Left out, the stored key is kept as long as the address is the same. */
      key: z
        .string()
        .max(4000)
        .regex(/^[!-~]*$/, "must be printable ASCII without spaces")
        .optional(),
    })
    .optional(),
});

export type CollectionInput = z.infer<typeof collectionInputSchema>;

/** Creates a collection or replaces its settings. Its documents stay. */
export async function saveCollection(name: string, input: CollectionInput, actor: Actor): Promise<CollectionSummary> {
  const before = await store().collection.findUnique({ where: { name } });
  const { url = null, key } = input.retriever ?? {};
  const keptKey = key === undefined && before?.retrieverUrl === url ? before.encryptedKey : null;
  const after = {
    description: input.description || null,
    retrieverUrl: url,
    encryptedKey: key ? encrypt(key) : keptKey,
  };
  return audited(change("collection.save", name, actor, before, after), () =>
    store().$transaction(async (tx) => {
      const collection = await tx.collection.upsert({ where: { name }, create: { name, ...after }, update: after });
      const documents = await tx.document.count({ where: { collectionName: name } });
      if (url && documents > 0) {
        throw new AppError("conflict", `"${name}" holds documents, so it cannot be a retriever.`, "Use another name.");
      }
      return summaryOf(collection, documents, actor);
    }),
  );
}

/** Deletes its documents too. */
export async function deleteCollection(name: string, actor: Actor): Promise<void> {
  const before = await store().collection.findUnique({ where: { name } });
  if (!before) throw noSuchCollection(name);
  await audited(change("collection.delete", name, actor, before), () =>
    store().collection.deleteMany({ where: { name } }),
  );
}

function change(action: string, subject: string, actor: Actor, before: Settings | null, after?: Settings): Entry {
  return { actor, kind: "admin", details: { action, subject, before: recorded(before), after: recorded(after) } };
}

function recorded(settings: Settings | null | undefined): Details | undefined {
  if (!settings) return undefined;
  return { description: settings.description, retrieverUrl: settings.retrieverUrl, hasKey: !!settings.encryptedKey };
}
