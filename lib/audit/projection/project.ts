import { singleton } from "@/lib/singleton";
import { storePool } from "@/lib/store/store";
import { inTransaction } from "@/lib/store/transaction";
import type { AuditEvent } from "../event";
import { foldLinks, linkOf } from "../event-of";
import { isNothing, measures } from "../measures";
import { type Client, type Place, readEvents, readLinks } from "../read-chain";
import { storableName } from "../storable";
import { eventRow } from "./event-row";
import { count, type Tally } from "./tally";

export type Progress = { projected: number; erased: number };

const turn = singleton("audit.projection", () => ({ last: Promise.resolve() as Promise<unknown> }));

const selectProgress = `
  SELECT coalesce(max(projected), 0)::float8 AS projected, coalesce(max(erased), 0)::float8 AS erased,
    (SELECT coalesce(max(seq), 0)::float8 FROM audit_links) AS head
  FROM audit_progress WHERE id = 1`;

const lockProgress = `
  INSERT INTO audit_progress VALUES (1, 0, 0) ON CONFLICT (id) DO UPDATE SET id = 1
  RETURNING projected::float8, erased::float8`;

const writeEvents = `
  INSERT INTO audit_events SELECT * FROM json_populate_recordset(NULL::audit_events, $1)
  ON CONFLICT (seq) DO UPDATE
  SET "lastSeq" = excluded."lastSeq", outcome = excluded.outcome, tags = excluded.tags, haystack = excluded.haystack`;

const addRollups = `
  INSERT INTO audit_rollups AS stored SELECT * FROM json_populate_recordset(NULL::audit_rollups, $1)
  ON CONFLICT (facet, hours, start, key) DO UPDATE
  SET ${measures.map((measure) => `"${measure}" = stored."${measure}" + excluded."${measure}"`).join(", ")}`;

/**
 * Brings the projections up to the chain's present end. They trail it so that an append, which every question waits
 * for, writes two rows and no more; whoever reads them calls this first.
 */
export async function catchUp(): Promise<void> {
  const { head, ...progress } = await readProgress();
  let { projected } = progress;
  while (projected < head) projected = await changeProjections((client, from) => projectPage(client, from, head));
}

/** Throws the projections away and makes them again from the chain. */
export async function rebuildProjections(): Promise<void> {
  await changeProjections(async (client) => {
    await client.query("TRUNCATE audit_events, audit_rollups; UPDATE audit_progress SET projected = 0");
  });
  await catchUp();
}

export async function readProgress(client: Client = storePool()): Promise<Progress & { head: number }> {
  return (await client.query(selectProgress)).rows[0];
}

/** One short transaction, in turn with every replica. Within a process the wait takes no connection. */
export function changeProjections<T>(change: (client: Client, progress: Progress) => Promise<T>): Promise<T> {
  const done = turn().last.then(() =>
    inTransaction(storePool(), async (client) => change(client, (await client.query(lockProgress)).rows[0])),
  );
  turn().last = done.catch(() => {});
  return done;
}

/** Puts events in the place of what was projected of them so far. */
export async function replaceEvents(client: Client, before: AuditEvent[], after: AuditEvent[]): Promise<void> {
  const tally: Tally = new Map();
  for (const event of before) count(tally, event, -1);
  for (const event of after) count(tally, event, 1);
  const rollups = [...tally.values()].filter((rollup) => !isNothing(rollup));
  await client.query(writeEvents, [JSON.stringify(after.map(eventRow))]);
  await client.query(addRollups, [JSON.stringify(rollups.map((row) => ({ ...row, start: new Date(row.start) })))]);
}

async function projectPage(client: Client, { projected }: Progress, head: number): Promise<number> {
  const links = await readLinks(projected, head, client);
  const last = links.at(-1);
  if (!last) return head;

  const ids = links.map(({ text }) => storableName(linkOf(text)?.event ?? ""));
  const sql = `SELECT seq, "lastSeq" FROM audit_events WHERE id = ANY($1) AND outcome = 'started'`;
  const intents = await readEvents((await client.query<Place>(sql, [ids])).rows, client);
  await replaceEvents(client, intents, foldLinks(links, new Map(intents.map((event) => [event.id, event]))));
  await client.query("UPDATE audit_progress SET projected = $1", [last.seq]);
  return last.seq;
}
