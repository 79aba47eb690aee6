import { route } from "@/app/api/_http/route";
import { startModels } from "@/lib/models/lifecycle";

export const POST = route({ allow: "admin" }, startModels);
