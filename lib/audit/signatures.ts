import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { z } from "zod";
import { deriveKey, keyId } from "@/lib/store/keys";

const signed = { keyId: z.string(), signature: z.string() };

/** Says that link `seq` had this hash, which in turn covers every link before it. */
export const checkpointSchema = z.object({ seq: z.int().min(1), hash: z.string(), at: z.iso.datetime(), ...signed });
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

export function isSigned(statement: string, { signature }: Signature, publicKey: KeyObject): boolean {
  return verify(null, Buffer.from(statement), publicKey, Buffer.from(signature, "base64"));
}

export function ownPublicKey(): KeyObject {
  return createPublicKey(signingKey());
}

export function pemOf(publicKey: KeyObject): string {
  return publicKey.export({ type: "spki", format: "pem" }).toString();
}

function signingKey(): KeyObject {
  const key = Buffer.concat([ed25519Header, deriveKey("checkpoints")]);
  return createPrivateKey({ key, format: "der", type: "pkcs8" });
}
