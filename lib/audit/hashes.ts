import { createHash } from "node:crypto";

/** The store's `append_audit_links` computes the same. The first link's previous hash is the empty string. */
export function linkHash(previousHash: string, seq: number, text: string): string {
  return sha256(`${previousHash}\n${seq}\n${text}`);
}

export function payloadHash(salt: string, text: string): string {
  return sha256(`${salt}\n${text}`);
}

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
