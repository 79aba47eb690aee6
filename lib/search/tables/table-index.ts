import { setImmediate as pause } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { SourceGrant } from "@/lib/access/grant";
import { singleton } from "@/lib/singleton";
import type { Table, TableKey } from "@/lib/sources/catalog";
import type { Entry } from "../entry";
import { describeTable } from "./describe-table";
import { joinsOf } from "./joins";

export type IndexedTable = { source: string; key: TableKey; table: Table };

/** Built from what some grants show and from nothing else. Each list has one item for each table's slot. */
export type TableIndex = {
  tables: IndexedTable[];
  /** By source and key. */
  slots: Map<string, Map<TableKey, number>>;
  /** By term: a slot, the term's strength there, the next slot, and so on. */
  postings: Map<string, number[]>;
  titles: Entry[];
  wholes: Entry[];
  /** A number for the table's schema, counted from 0. */
  schemas: number[];
  neighbours: number[][];
};

const tablesBetweenPauses = 200;

const built = singleton("search.tables", () => new LRUCache<string, Promise<TableIndex>>({ maxSize: 200_000 }));

export function tableIndexOf(grants: SourceGrant[]): Promise<TableIndex> {
  const key = JSON.stringify(grants.map(({ source, hash }) => [source, hash]));
  const known = built().get(key);
  if (known) return known;
  const index = build(grants);
  built().set(key, index, { size: grants.reduce((sum, { tables }) => sum + tables.size, 100) });
  return index;
}

async function build(grants: SourceGrant[]): Promise<TableIndex> {
  const index: TableIndex = {
    tables: [],
    slots: new Map(grants.map(({ source }) => [source, new Map()])),
    postings: new Map(),
    titles: [],
    wholes: [],
    schemas: [],
    neighbours: [],
  };
  const schemaNumbers = new Map<string, number>();
  for (const { source, tables } of grants) {
    for (const [key, grant] of tables) {
      if (grant.table.isPartition) continue;
      const slot = index.tables.push({ source, key, table: grant.table }) - 1;
      const { strengths, title, whole } = describeTable(grant);
      const schema = JSON.stringify([source, grant.table.schema]);
      const schemaNumber = schemaNumbers.get(schema) ?? schemaNumbers.size;
      schemaNumbers.set(schema, schemaNumber);
      index.slots.get(source)?.set(key, slot);
      index.titles.push(title);
      index.wholes.push(whole);
      index.schemas.push(schemaNumber);
      for (const [term, strength] of strengths) {
        const list = index.postings.get(term);
        if (list) list.push(slot, strength);
        else index.postings.set(term, [slot, strength]);
      }
      if (slot % tablesBetweenPauses === tablesBetweenPauses - 1) await pause();
    }
  }
  index.neighbours = joinsOf(index);
  return index;
}
