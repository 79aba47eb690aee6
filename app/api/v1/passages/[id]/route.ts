import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { openPassage } from "@/lib/documents/documents";

const params = z.object({ id: z.string().max(100) });

export const GET = route({ summary: "Read a passage", allow: "signed-in", params }, ({ params, actor }) =>
  openPassage(actor, params.id),
);
