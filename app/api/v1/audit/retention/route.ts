import { route } from "@/app/api/_http/route";
import { readRetention, retentionSchema, saveRetention } from "@/lib/audit/retention";

export const GET = route({ summary: "Read the retention", allow: "read-audit" }, () => readRetention());

export const PUT = route({ summary: "Set the retention", allow: "admin", body: retentionSchema }, ({ actor, body }) =>
  saveRetention(body, actor),
);
