import { route } from "@/app/api/_http/route";
import { activeModel } from "@/lib/models/active-model";

export const GET = route({ allow: ["ask", "admin"] }, ({ actor }) => activeModel(actor.role.name));
