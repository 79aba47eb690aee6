import type { Actor } from "@/lib/access/actor";
import { type Opening, openingsFor } from "@/lib/sandbox/grants";
import { filesSource } from "@/lib/sandbox/own-schema";
import { findFile } from "./stored-files";

/** What a question may use: all that the actor may see, one source, or with `files/NAME` the tables of one own file. */
export async function chosenOpenings(actor: Actor, chosen: string | undefined): Promise<Opening[]> {
  const openings = await openingsFor(actor);
  if (!chosen?.startsWith(`${filesSource}/`)) return openings.filter(({ source }) => !chosen || source.name === chosen);
  const opening = openings.find(({ source }) => source.name === filesSource);
  const file = await findFile(actor.id, chosen.slice(filesSource.length + 1));
  const keys = new Set(file?.tables.map(({ schema, table }) => `${schema}.${table}`));
  const tables = new Map([...(opening?.grant.tables ?? [])].filter(([key]) => keys.has(key)));
  if (!opening || tables.size === 0) return [];
  return [{ ...opening, grant: { ...opening.grant, tables, hash: `${opening.grant.hash} ${chosen}` } }];
}
