import { route } from "@/app/api/_http/route";
import { listCollections } from "@/lib/documents/collections";

export const GET = route({ summary: "List collections", allow: "signed-in" }, async ({ actor }) => ({
  collections: await listCollections(actor),
}));
