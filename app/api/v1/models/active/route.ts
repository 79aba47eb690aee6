import { route } from "@/app/api/_http/route";
import { activeModel } from "@/lib/models/active-model";

export const GET = route({ summary: "Show the state of one's own model", allow: ["ask", "admin"] }, ({ actor }) =>
  activeModel(actor.role.name),
);
