import { route } from "@/app/api/_http/route";
import { readRetention, retentionSchema, saveRetention } from "@/lib/audit/retention";

export const GET = route({ allow: "read-audit" }, () => readRetention());

export const PUT = route({ allow: "admin", body: retentionSchema }, ({ actor, body }) => saveRetention(body, actor));
