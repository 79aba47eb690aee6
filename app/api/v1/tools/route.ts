import { route } from "@/app/api/_http/route";
import { listTools } from "@/lib/tools/list-tools";

export const GET = route({ summary: "List tools", allow: "admin" }, async () => ({ tools: await listTools() }));
