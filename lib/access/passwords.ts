import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { passwordLength } from "./password-length";

export const passwordSchema = z.string().min(passwordLength.min).max(passwordLength.max);

// One of OWASP's settings for scrypt. The cost is stored with each hash, so it can be raised later.
const cost = { N: 2 ** 15, r: 8, p: 3 };

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("base64url");
  const hash = await derive(password, salt, cost);
  return ["scrypt", cost.N, cost.r, cost.p, salt, hash.toString("base64url")].join("$");
}

/** Takes as long without a stored hash as with one, so that timing does not tell who has an account. */
export async function passwordMatches(password: string, stored: string | null | undefined): Promise<boolean> {
  const [, N = cost.N, r = cost.r, p = cost.p, salt = "", hash] = stored?.split("$") ?? [];
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return hash !== undefined && timingSafeEqual(derived, Buffer.from(hash, "base64url"));
}

function derive(password: string, salt: string, options: typeof cost): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, 32, { ...options, maxmem: 2 ** 28 }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}
