import { route } from "@/app/api/_http/route";
import { listCollections } from "@/lib/documents/collections";

export const GET = route({ allow: "signed-in" }, async ({ actor }) => ({ collections: await listCollections(actor) }));
