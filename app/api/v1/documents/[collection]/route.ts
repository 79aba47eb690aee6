import { z } from "zod";
import { searchText } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { collectionNameSchema } from "@/lib/documents/collections";
import { listDocuments, rangeSchema } from "@/lib/documents/documents";

const params = z.object({ collection: collectionNameSchema });
const query = rangeSchema.extend({ q: searchText.optional() });

export const GET = route(
  { summary: "List a collection's documents", allow: "signed-in", params, query },
  ({ params, query, actor }) => listDocuments(actor, params.collection, query),
);
