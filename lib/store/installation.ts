import { randomUUID } from "node:crypto";
import type pg from "pg";
import { AppError } from "@/lib/errors";
import { decrypt, encrypt } from "./encryption";
import { deriveKey, type Heirlooms, keyId, keySlot, secretWithId } from "./keys";

export type Installation = {
  id: string;
  /** The secrets that the store's contents may be written with: one, or two while it is being rotated. */
  keyIds: string[];
  /** Sealed `Heirlooms`. */
  heirlooms: string;
};

type Client = Pick<pg.Pool, "query">;

const addKeyId = `
  UPDATE settings SET value = jsonb_insert(value, '{keyIds,0}', to_jsonb($1::text))
  WHERE key = 'installation' AND NOT value->'keyIds' ? $1`;

/** Makes the store's record of itself if it has none, and notes in it that this process writes with its secret. */
export async function claimInstallation(client: Client): Promise<Installation> {
  const heirlooms: Heirlooms = { digests: deriveKey("digests").toString("hex"), checkpoints: [] };
  const fresh: Installation = { id: randomUUID(), keyIds: [keyId()], heirlooms: encrypt(JSON.stringify(heirlooms)) };
  await client.query("INSERT INTO settings VALUES ('installation', $1) ON CONFLICT DO NOTHING", [fresh]);
  const installation = (await readInstallation(client)) ?? fresh;
  keySlot().heirlooms = JSON.parse(decrypt(installation.heirlooms));
  if (installation.keyIds.includes(keyId())) return installation;
  await client.query(addKeyId, [keyId()]);
  return { ...installation, keyIds: [keyId(), ...installation.keyIds] };
}

/** Throws unless this process holds every secret that the store needs. */
export async function readInstallation(client: Client): Promise<Installation | undefined> {
  if ((await client.query("SELECT WHERE to_regclass('settings') IS NOT NULL")).rowCount === 0) return undefined;
  const { rows } = await client.query<{ value: Installation }>("SELECT value FROM settings WHERE key = 'installation'");
  const installation = rows[0]?.value;
  if (installation) requireSecrets(installation.keyIds, "store");
  return installation;
}

export function requireSecrets(keyIds: string[], what: "store" | "backup"): void {
  if (keyIds.every(secretWithId)) return;
  if (keyIds.some(secretWithId)) {
    throw new AppError(
      "conflict",
      `The ${what} is halfway from one secret to another, and needs both. Nothing was changed.`,
      "Set ASKWARDEN_SECRET to the new one and ASKWARDEN_SECOND_SECRET to the old one.",
    );
  }
  throw new AppError(
    "conflict",
    `The ${what} was written with another secret. Nothing was changed.`,
    "Set ASKWARDEN_SECRET to the one it was written with, or put back the data folder's `secret` file.",
  );
}
