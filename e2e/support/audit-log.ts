import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { seal, writeLinks } from "@/lib/audit/append";
import type { Details, Link } from "@/lib/audit/event";
import { linkHash } from "@/lib/audit/hashes";
import { config } from "@/lib/config";
import { storePool } from "@/lib/store/store";

export const clerk = { email: "clerk@example.com", role: { name: "clerk" } };

/** Runs SQL as the owner of the database could: past the triggers that keep the log append-only. */
export async function tamper(sql: string): Promise<void> {
  await storePool().query(`BEGIN; SET LOCAL session_replication_role = replica; ${sql}; COMMIT`);
}

/** Computes every hash anew, as a careful forger would after changing a link. */
export async function rechain(): Promise<void> {
  let hash = "";
  const { rows } = await storePool().query("SELECT seq::int, text FROM audit_links ORDER BY seq");
  const updates = rows.map(({ seq, text }) => {
    hash = linkHash(hash, seq, text);
    return `UPDATE audit_links SET hash = '${hash}' WHERE seq = ${seq}`;
  });
  await tamper(updates.join(";"));
}

export async function emptyLog(): Promise<void> {
  const tables = ["links", "payloads", "checkpoints", "erasures", "events", "rollups", "progress"];
  await tamper(
    `${tables.map((name) => `DELETE FROM audit_${name};`).join("")} DELETE FROM settings WHERE key LIKE 'audit.%'`,
  );
  forgetKeptCheckpoint();
}

export function forgetKeptCheckpoint(): void {
  const { dataDir } = config();
  for (const file of readdirSync(dataDir)) if (file.startsWith("audit-checkpoint")) rmSync(join(dataDir, file));
}

/** Appends an event that is over, at any time. It is the clerk's query unless `link` says otherwise. */
export function recordAt(at: string | number, details: Details = {}, link: Partial<Link> = {}): Promise<void> {
  const usual = {
    event: randomUUID(),
    user: clerk.email,
    role: clerk.role.name,
    kind: "query",
    outcome: "ok",
  } as const;
  return writeLinks([seal({ ...usual, at: new Date(at).toISOString(), ...link }, details)]);
}
