import { route } from "@/app/api/_http/route";
import { overview } from "@/lib/models/overview";

export const GET = route({ summary: "List models", allow: "admin" }, overview);
