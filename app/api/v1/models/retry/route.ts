import { route } from "@/app/api/_http/route";
import { startModels } from "@/lib/models/lifecycle";

export const POST = route({ summary: "Retry a model's download", allow: "admin" }, startModels);
