import { route } from "@/app/api/_http/route";
import { overview } from "@/lib/models/overview";

export const GET = route({ allow: "admin" }, overview);
