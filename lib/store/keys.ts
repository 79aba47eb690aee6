import { createHmac, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "@/lib/config";
import { singleton } from "@/lib/singleton";
import { writePrivateFile } from "./private-file";

export type KeyPurpose = "id" | "sign-in" | "credentials" | "checkpoints" | "digests" | "backups";

/** What outlives a secret, in hex: the key of stored digests, and the keys that signed earlier checkpoints. */
export type Heirlooms = { digests: string; checkpoints: string[] };

export const keySlot = singleton<{ kept?: string; heirlooms?: Heirlooms }>("keys", () => ({}));

/** Each purpose has a key of its own, so that none can stand in for another. */
export function deriveKey(purpose: KeyPurpose, secret = currentSecret()): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "askwarden", purpose, 32));
}

/** The key to write with, then the others under which something may have been written. */
export function readingKeys(purpose: "sign-in" | "checkpoints"): Buffer[] {
  const held = heldSecrets().map((secret) => deriveKey(purpose, secret).toString("hex"));
  const retired = purpose === "checkpoints" ? (keySlot().heirlooms?.checkpoints ?? []) : [];
  return [...new Set([...held, ...retired])].map((key) => Buffer.from(key, "hex"));
}

/** Names the secret that made a signature or a ciphertext, without revealing it. */
export function keyId(secret?: string): string {
  return deriveKey("id", secret).toString("hex", 0, 6);
}

export function secretWithId(id: string | undefined): string | undefined {
  return heldSecrets().find((secret) => keyId(secret) === id);
}

/** A digest that nobody without the secret can test guesses against. It stays the same when the secret is rotated. */
export function keyedDigest(text: string): string {
  const inherited = keySlot().heirlooms?.digests;
  const key = inherited ? Buffer.from(inherited, "hex") : deriveKey("digests");
  return createHmac("sha256", key).update(text).digest("hex");
}

export function secretFile(): string {
  return join(config().dataDir, "secret");
}

function heldSecrets(): string[] {
  return [currentSecret(), config().secondSecret].filter((secret) => secret !== undefined);
}

function currentSecret(): string {
  const { secret } = config();
  if (secret) return secret;
  keySlot().kept ??= keptSecret();
  return String(keySlot().kept);
}

function keptSecret(): string {
  if (!existsSync(secretFile())) writePrivateFile(secretFile(), randomBytes(32).toString("hex"));
  return readFileSync(secretFile(), "utf8").trim();
}
