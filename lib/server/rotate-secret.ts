import { systemActor } from "@/lib/access/actor";
import { writeCheckpoint } from "@/lib/audit/checkpoints";
import { audited } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import { keyId } from "@/lib/store/keys";
import { replacedKeyId, retireSecret } from "@/lib/store/retire-secret";

/** Completes a change of the secret, as soon as the last replica that wrote with the old one is gone. */
export async function rotateSecret(): Promise<void> {
  const before = config().secondSecret && (await replacedKeyId());
  if (!before) return;
  const details = { action: "secret.rotate", before: { keyId: before }, after: { keyId: keyId() } };
  await audited(
    { actor: systemActor, kind: "admin", details },
    () => retireSecret(before),
    (resealed) => ({ resealed }),
  );
  await writeCheckpoint();
  log().info("The secret has been rotated. ASKWARDEN_SECOND_SECRET can be removed.");
}
