import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { record } from "@/lib/audit/record";
import { checkpointSchema } from "@/lib/audit/signatures";
import { verifyLog } from "@/lib/audit/verify";

const body = z.object({ checkpoint: checkpointSchema.optional() });

export const POST = route({ summary: "Verify the chain", allow: "read-audit", body }, async ({ actor, body }) => {
  const verification = await verifyLog(body.checkpoint);
  const { ok, links, reason, firstBroken } = verification;
  await record(
    { actor, kind: "auth", details: { action: "audit.verify", links, reason, firstBroken } },
    ok ? "ok" : "failed",
  );
  return verification;
});
