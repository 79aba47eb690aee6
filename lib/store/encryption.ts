import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { deriveKey, keyId } from "./keys";

const algorithm = "aes-256-gcm";

/** Seals a credential for the store, as `key id.nonce.ciphertext.tag`. */
export function encrypt(text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(algorithm, deriveKey("credentials"), nonce);
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return [keyId(), ...[nonce, body, cipher.getAuthTag()].map((part) => part.toString("base64url"))].join(".");
}

export function decrypt(sealed: string): string {
  const [, nonce, body, tag] = sealed.split(".").map((part) => Buffer.from(part, "base64url"));
  if (!nonce || !body || !tag) throw new Error("A stored credential is damaged.");
  const decipher = createDecipheriv(algorithm, deriveKey("credentials"), nonce, { authTagLength: 16 }).setAuthTag(tag);
  return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
}
