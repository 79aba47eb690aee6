import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { collectionNameSchema } from "@/lib/documents/collections";
import { collectionInputSchema, deleteCollection, saveCollection } from "@/lib/documents/save-collection";

const params = z.object({ collection: collectionNameSchema });

export const PUT = route(
  { summary: "Create or replace a collection", allow: "admin", params, body: collectionInputSchema },
  ({ params, body, actor }) => saveCollection(params.collection, body, actor),
);

export const DELETE = route({ summary: "Delete a collection", allow: "admin", params }, ({ params, actor }) =>
  deleteCollection(params.collection, actor),
);
