import { createHash, randomBytes } from "node:crypto";

/** 256 random bits for a token or a link. */
export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** What the store keeps of one. Nobody can guess that many bits, so a fast hash is enough. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
