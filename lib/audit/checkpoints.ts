import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "@/lib/config";
import { deriveKey, keyId } from "@/lib/store/keys";
import { writePrivateFile } from "@/lib/store/private-file";
import { installationId, store } from "@/lib/store/store";

export type Checkpoint = { seq: number; hash: string; at: string; keyId: string; signature: string };

// What precedes an Ed25519 seed in PKCS #8.
const ed25519Header = Buffer.from("302e020100300506032b657004220420", "hex");

/** Signs the end of the chain, in the store and in a file outside it, against which a cut-off end shows. */
export async function writeCheckpoint(): Promise<void> {
  const head = await store().auditLink.findFirst({ orderBy: { seq: "desc" } });
  const kept = keptCheckpoint();
  if (!head || kept?.hash === head.hash) return;
  if (kept && (await store().auditLink.findUnique({ where: { seq: kept.seq } }))?.hash !== kept.hash) {
    throw new Error(`The audit log no longer holds link ${kept.seq} as it was signed, so it is not signed again.`);
  }
  const unsigned = { seq: Number(head.seq), hash: head.hash, at: new Date().toISOString(), keyId: keyId() };
  const checkpoint = { ...unsigned, signature: sign(null, signedBytes(unsigned), signingKey()).toString("base64") };
  await store().auditCheckpoint.createMany({ data: checkpoint, skipDuplicates: true });
  writePrivateFile(checkpointFile(), JSON.stringify(checkpoint));
}

/** The latest checkpoint that this server kept outside the store. */
export function keptCheckpoint(): Checkpoint | undefined {
  return existsSync(checkpointFile()) ? JSON.parse(readFileSync(checkpointFile(), "utf8")) : undefined;
}

export function isSignedBy(publicKey: KeyObject, checkpoint: Checkpoint): boolean {
  return verify(null, signedBytes(checkpoint), publicKey, Buffer.from(checkpoint.signature, "base64"));
}

export function checkpointPublicKey(): KeyObject {
  return createPublicKey(signingKey());
}

function signedBytes({ seq, hash, at }: Omit<Checkpoint, "signature">): Buffer {
  return Buffer.from(`askwarden checkpoint\n${seq}\n${hash}\n${at}`);
}

function signingKey(): KeyObject {
  return createPrivateKey({
    key: Buffer.concat([ed25519Header, deriveKey("checkpoints")]),
    format: "der",
    type: "pkcs8",
  });
}

function checkpointFile(): string {
  return join(config().dataDir, `audit-checkpoint-${installationId()}.json`);
}
