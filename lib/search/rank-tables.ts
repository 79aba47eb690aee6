import type { SourceGrant } from "@/lib/access/grant";
import type { TableKey } from "@/lib/sources/catalog";
import type { Asker } from "@/lib/models/embeddings/embedder";
import { rankTexts } from "./rank-texts";

/** More words for a table: a skill's description and synonyms, or a stored value that the question mentions. */
export type TableNote = { source: string; table: TableKey; text: string };
export type RankedTable = { source: string; table: TableKey; score: number };

/** The granted tables that a question most likely needs, best first. */
export async function rankTables(
  query: string,
  grants: SourceGrant[],
  { limit, notes = [] }: Asker & { limit: number; notes?: TableNote[] },
): Promise<RankedTable[]> {
  const noted = new Map<string, string>();
  for (const { source, table, text } of notes) {
    noted.set(`${source} ${table}`, `${noted.get(`${source} ${table}`) ?? ""} ${text}`);
  }
  const tables = grants.flatMap(({ source, tables }) =>
    [...tables].filter(([, { table }]) => !table.isPartition).map(([key, { table }]) => ({ source, key, table })),
  );
  const ranked = await rankTexts(
    query,
    tables,
    ({ source, key, table }) =>
      [key, table.comment, noted.get(`${source} ${key}`), table.columns.map((c) => [c.name, c.comment])].join(" "),
    { limit },
  );
  return ranked.map(({ item, score }) => ({ source: item.source, table: item.key, score }));
}
