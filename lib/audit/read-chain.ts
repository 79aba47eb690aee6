import type pg from "pg";
import { storePool } from "@/lib/store/store";
import type { AuditEvent, StoredLink } from "./event";
import { ended, eventOf } from "./event-of";

/** The pool, or a transaction's client. */
export type Client = Pick<pg.PoolClient, "query">;

/** An event's two links, as the projection has them. The driver gives a bigint as text. */
export type Place = { seq: string | number; lastSeq: string | number };

/** Few enough that the embedded store's one connection is soon free for the next question. */
export const pageSize = 1000;

/** The next page of the links after `after`, up to `through`. */
export async function readLinks(after: number, through: number, client: Client = storePool()): Promise<StoredLink[]> {
  return selectLinks(client, `seq > $1 AND seq <= $2 ORDER BY seq LIMIT ${pageSize}`, [after, through]);
}

export async function* linkPages(after: number, through: number): AsyncGenerator<StoredLink[]> {
  let links = await readLinks(after, through);
  for (let last = links.at(-1); last; last = links.at(-1)) {
    yield links;
    links = await readLinks(last.seq, through);
  }
}

/** The projection only finds events. What they say is read from the chain itself. */
export async function readEvents(places: Place[], client: Client = storePool()): Promise<AuditEvent[]> {
  if (places.length === 0) return [];
  const numbers = places.flatMap(({ seq, lastSeq }) => [seq, lastSeq]);
  const links = await selectLinks(client, "seq = ANY($1)", [numbers]);
  const said = new Map(links.map((link) => [link.seq, eventOf(link)]));
  return places.flatMap(({ seq, lastSeq }) => {
    const intent = said.get(Number(seq));
    const outcome = said.get(Number(lastSeq));
    if (!intent) return [];
    return outcome && outcome !== intent ? ended(intent, outcome) : intent;
  });
}

export async function lastLinkNumber(): Promise<number> {
  return Number((await storePool().query("SELECT max(seq) FROM audit_links")).rows[0].max);
}

async function selectLinks(client: Client, condition: string, values: unknown[]): Promise<StoredLink[]> {
  // Payloads are looked up link by link: a merge join would run through all the earlier ones first.
  const sql = `
    SELECT link.seq::float8 AS seq, link.text, hash, salt, payload.text AS payload
    FROM (SELECT * FROM audit_links WHERE ${condition}) link
    LEFT JOIN LATERAL (SELECT salt, text FROM audit_payloads WHERE seq = link.seq LIMIT 1) payload ON true
    ORDER BY link.seq`;
  return (await client.query<StoredLink>(sql, values)).rows;
}
