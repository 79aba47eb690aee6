import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { z } from "zod";
import { deriveKey, keyId, readingKeys } from "@/lib/store/keys";

const signed = { keyId: z.string().max(200), signature: z.string().max(200) };

/** Says that link `seq` had this hash, which in turn covers every link before it. */
export const checkpointSchema = z.object({
  seq: z.int().min(1),
  hash: z.string().max(200),
  at: z.iso.datetime(),
  ...signed,
});
/** Says that retention may erase details up to this link. */
export const erasureSchema = z.object({ through: z.int().min(1), ...signed });

export type Checkpoint = z.infer<typeof checkpointSchema>;
export type Erasure = z.infer<typeof erasureSchema>;
export type Signature = { keyId: string; signature: string };

/** The texts that are signed. Each starts with what it is, so that no signature can pass for another. */
export const statements = {
  checkpoint: ({ seq, hash, at }: Omit<Checkpoint, keyof Signature>): string =>
    `askwarden checkpoint\n${seq}\n${hash}\n${at}`,
  erasure: (installation: string, through: number): string => `askwarden erasure\n${installation}\n${through}`,
  evidence: (digest: string): string => `askwarden evidence\n${digest}`,
};

// What precedes an Ed25519 seed in PKCS #8.
const ed25519Header = Buffer.from("302e020100300506032b657004220420", "hex");

export function signatureOf(statement: string): Signature {
  return { keyId: keyId(), signature: sign(null, Buffer.from(statement), signingKey()).toString("base64") };
}

export function isSigned(statement: string, { signature }: Signature, publicKeys: KeyObject[]): boolean {
  return publicKeys.some((key) => verify(null, Buffer.from(statement), key, Buffer.from(signature, "base64")));
}

/** The key that signs now, then those of the installation's earlier secrets. */
export function ownPublicKeys(): KeyObject[] {
  return readingKeys("checkpoints").map((seed) => createPublicKey(signingKey(seed)));
}

export function pemOf(publicKeys: KeyObject[]): string {
  return publicKeys.map((key) => key.export({ type: "spki", format: "pem" })).join("");
}

export function publicKeysIn(pem: string): KeyObject[] {
  return pem
    .trim()
    .split(/(?=-----BEGIN )/)
    .map((block) => createPublicKey(block));
}

function signingKey(seed = deriveKey("checkpoints")): KeyObject {
  return createPrivateKey({ key: Buffer.concat([ed25519Header, seed]), format: "der", type: "pkcs8" });
}
