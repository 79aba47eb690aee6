import { route } from "@/app/api/_http/route";
import { listTools } from "@/lib/tools/list-tools";

export const GET = route({ allow: "admin" }, async () => ({ tools: await listTools() }));
