import { z } from "zod";
import { readBytes } from "@/app/api/_http/input";
import { route } from "@/app/api/_http/route";
import { collectionNameSchema } from "@/lib/documents/collections";
import { rangeSchema, readExcerpt } from "@/lib/documents/documents";
import { documentLimits } from "@/lib/documents/limits";
import { deleteDocument, documentNameSchema, saveDocument } from "@/lib/documents/save-document";

const params = z.object({ collection: collectionNameSchema, name: documentNameSchema });
const options = z.object({
  title: z.string().trim().min(1).max(200).optional(),
  date: z.iso.date().optional(),
  replace: z.stringbool().default(true),
});

export const GET = route(
  { summary: "Read a document's passages", allow: "signed-in", params, query: rangeSchema },
  ({ params, query, actor }) => readExcerpt(actor, params.collection, params.name, query),
);

export const PUT = route(
  { summary: "Upload a document", upload: true, allow: "upload", params, query: options },
  ({ params, query, actor, request }) =>
    saveDocument({ ...params, ...query, bytes: () => readBytes(request, documentLimits.bytes) }, actor),
);

export const DELETE = route({ summary: "Delete a document", allow: "upload", params }, ({ params, actor }) =>
  deleteDocument(params, actor),
);
