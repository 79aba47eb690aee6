import { createHmac, hkdfSync, randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "@/lib/config";
import { singleton } from "@/lib/singleton";
import { writePrivateFile } from "./private-file";

export type KeyPurpose = "id" | "sign-in" | "credentials" | "checkpoints" | "digests";

const rootSecret = singleton("secret", () => config().secret ?? keptSecret());

/** Each purpose has a key of its own, so that none can stand in for another. */
export function deriveKey(purpose: KeyPurpose): Buffer {
  return Buffer.from(hkdfSync("sha256", rootSecret(), "askwarden", purpose, 32));
}

/** Names the secret that made a signature or a ciphertext, without revealing it. */
export function keyId(): string {
  return deriveKey("id").toString("hex", 0, 6);
}

/** A digest that nobody without the secret can test guesses against. */
export function keyedDigest(text: string): string {
  return createHmac("sha256", deriveKey("digests")).update(text).digest("hex");
}

function keptSecret(): string {
  const file = join(config().dataDir, "secret");
  if (!existsSync(file)) writePrivateFile(file, randomBytes(32).toString("hex"));
  return readFileSync(file, "utf8").trim();
}
