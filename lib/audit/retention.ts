import { z } from "zod";
import { decrypt, encrypt } from "@/lib/store/encryption";
import { readSetting, writeSetting } from "@/lib/store/settings";
import { installationId, store, storePool } from "@/lib/store/store";
import type { Caller } from "./event";
import { linkOf } from "./event-of";
import { dayMs, measures } from "./measures";
import { catchUp, changeProjections, type Progress, readProgress, replaceEvents } from "./projection/project";
import { type Client, linkPages, type Place, readEvents, readLinks } from "./read-chain";
import { audited } from "./record";
import { type Erasure, signatureOf, statements } from "./signatures";
import { storableName } from "./storable";

/** Null keeps everything for ever. */
export const retentionSchema = z.strictObject({ days: z.int().min(1).max(36_500).nullable() });
export type Retention = z.infer<typeof retentionSchema>;

const setting = "audit.retention";
const dropEmptyRollups = `DELETE FROM audit_rollups WHERE ${measures.map((name) => `"${name}" = 0`).join(" AND ")}`;

/** Erases the details of events older than the retention. Admins' changes keep theirs: they say who could see what. */
export async function applyRetention(actor: Caller): Promise<void> {
  const { days } = await readRetention();
  if (days === null) return;
  await catchUp();
  const before = new Date(Date.now() - days * dayMs).toISOString();
  let { erased } = await readProgress();
  const through = await lastLinkToErase(erased, before);
  if (through === undefined) return;

  await audited(
    { actor, kind: "admin", details: { action: "audit.erase", days, olderThan: before, through } },
    async () => {
      const data = { through, ...signatureOf(statements.erasure(installationId(), through)) };
      await store().auditErasure.createMany({ data, skipDuplicates: true });
      while (erased < through) erased = await changeProjections((client, from) => erasePage(client, from, through));
      await storePool().query(dropEmptyRollups);
    },
  );
}

/** It is stored encrypted, so that whoever can only write to the store cannot have the server erase for them. */
export async function readRetention(): Promise<Retention> {
  const stored = await readSetting<string>(setting);
  return stored ? retentionSchema.parse(JSON.parse(decrypt(stored))) : { days: null };
}

export async function saveRetention(after: Retention, actor: Caller): Promise<Retention> {
  const details = { action: "audit.retention", before: await readRetention(), after };
  await audited({ actor, kind: "admin", details }, () => writeSetting(setting, encrypt(JSON.stringify(after))));
  return after;
}

export async function latestErasure(): Promise<Erasure | undefined> {
  const row = await store().auditErasure.findFirst({ orderBy: { through: "desc" } });
  return row ? { ...row, through: Number(row.through) } : undefined;
}

/** Goes by the chain's own times and stops at the first young link, whatever the projection says. */
async function lastLinkToErase(after: number, before: string): Promise<number | undefined> {
  let last: number | undefined;
  for await (const links of linkPages(after, Number.MAX_SAFE_INTEGER)) {
    for (const { seq, text } of links) {
      const link = linkOf(text);
      if (!link || link.at >= before) return last;
      if (link.kind !== "admin") last = seq;
    }
  }
  return last;
}

async function erasePage(client: Client, { erased }: Progress, through: number): Promise<number> {
  const links = await readLinks(erased, through, client);
  const last = links.at(-1);
  if (!last) return through;

  const doomed = links.map(({ seq, text }) => ({ seq, ...linkOf(text) })).filter(({ kind }) => kind !== "admin");
  const ids = doomed.map(({ event = "" }) => storableName(event));
  const { rows } = await client.query<Place>(`SELECT seq, "lastSeq" FROM audit_events WHERE id = ANY($1)`, [ids]);
  const whole = await readEvents(rows, client);
  await client.query("DELETE FROM audit_payloads WHERE seq = ANY($1)", [doomed.map(({ seq }) => seq)]);
  await replaceEvents(client, whole, await readEvents(rows, client));
  await client.query("UPDATE audit_progress SET erased = $1", [last.seq]);
  return last.seq;
}
