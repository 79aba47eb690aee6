import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { deriveKey, keyId, secretWithId } from "./keys";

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
  const secret = secretWithId(sealed.split(".")[0]);
  if (!secret) throw new Error("A stored credential was sealed with a secret that this server does not hold.");
  const decipher = createDecipheriv(algorithm, deriveKey("credentials", secret), nonce, {
    authTagLength: 16,
  }).setAuthTag(tag);
  return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
}

/** The credentials in a text that the secret with this id sealed. What only looks like one is left out. */
export function sealedWith(id: string, text: string): string[] {
  const candidates = text.match(new RegExp(`${id}\\.[\\w-]{16}\\.[\\w-]*\\.[\\w-]{22}`, "g")) ?? [];
  return candidates.filter((sealed) => {
    try {
      decrypt(sealed);
      return true;
    } catch {
      return false;
    }
  });
}
