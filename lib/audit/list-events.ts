import { storePool } from "@/lib/store/store";
import type { EventPage } from "./event";
import { conditionsOf, type EventFilter } from "./event-filter";
import { catchUp } from "./projection/project";
import { type Place, readEvents } from "./read-chain";

type Found = Place & { at: Date; matches: boolean; endsSlice: boolean };

// No index finds a part of a word, so a search reads slices, between which other work gets the store.
const sliceSize = 10_000;
const slicesAtOnce = 20;

/** Newest first. A search that has read its share of the log gives a short page, and `next` to go on from. */
export async function listEvents(filter: EventFilter): Promise<EventPage> {
  await catchUp();
  const { limit } = filter;
  const found: Found[] = [];
  let { cursor } = filter;
  for (let slice = 0; slice < slicesAtOnce; slice++) {
    const rows = await find({ ...filter, cursor }, limit + 1 - found.length);
    found.push(...rows.filter((row) => row.matches));
    const last = rows.at(-1);
    cursor = last?.endsSlice ? cursorOf(last) : undefined;
    if (!cursor || found.length > limit) break;
  }
  const page = found.slice(0, limit);
  const lastShown = page.at(-1);
  const next = lastShown && found.length > limit ? cursorOf(lastShown) : cursor;
  return { events: await readEvents(page), next: next ?? null };
}

/** Every page of a filter, for reports. */
export async function* eventPages(filter: Omit<EventFilter, "limit" | "cursor">): AsyncGenerator<EventPage["events"]> {
  let cursor: string | undefined;
  do {
    const page = await listEvents({ ...filter, limit: 500, cursor });
    yield page.events;
    cursor = page.next ?? undefined;
  } while (cursor);
}

async function find(filter: EventFilter, wanted: number): Promise<Found[]> {
  const { where, search, values } = conditionsOf(filter);
  const newest = "ORDER BY at DESC, seq DESC";
  const sql = search
    ? `SELECT * FROM (
         SELECT seq, "lastSeq", at, ${search} AS matches, row_number() OVER (${newest}) = ${sliceSize} AS "endsSlice"
         FROM (SELECT * FROM audit_events WHERE ${where} ${newest} LIMIT ${sliceSize}) slice) searched
       WHERE matches OR "endsSlice" ${newest} LIMIT ${wanted}`
    : `SELECT seq, "lastSeq", at, true AS matches FROM audit_events WHERE ${where} ${newest} LIMIT ${wanted}`;
  return (await storePool().query<Found>(sql, values)).rows;
}

function cursorOf({ at, seq }: Found): string {
  return `${at.getTime()}-${seq}`;
}
