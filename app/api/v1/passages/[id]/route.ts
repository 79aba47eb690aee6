import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { openPassage } from "@/lib/documents/documents";

export const GET = route({ summary: "Read a passage", allow: "signed-in", params: idParams }, ({ params, actor }) =>
  openPassage(actor, params.id),
);
