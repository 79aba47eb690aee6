import type pg from "pg";
import { type Entry, type Row, readBackupFile, type TableEntry } from "./backup-file";

export type Clients = { store: pg.ClientBase; files?: pg.ClientBase };
export type Loaded = { tables: number; rows: number };

const batchCharacters = 2_000_000;

const selectTypes = `
  SELECT quote_ident(attname) AS name, format_type(atttypid, atttypmod) AS type
  FROM pg_attribute WHERE attrelid = $1::regclass`;

/** Runs a backup's statements and inserts its rows, inside the transactions that the clients are in. */
export async function loadEntries(file: string, clients: Clients, onTable?: (name: string) => void): Promise<Loaded> {
  const loaded: Loaded = { tables: 0, rows: 0 };
  let insert: ((rows: Row[]) => Promise<unknown>) | undefined;
  let batch: Row[] = [];
  let characters = 0;

  async function flush(): Promise<void> {
    if (batch.length > 0) await insert?.(batch);
    loaded.rows += batch.length;
    batch = [];
    characters = 0;
  }

  async function take(entry: Entry): Promise<void> {
    if (Array.isArray(entry)) {
      batch.push(entry);
      for (const cell of entry) characters += (cell?.length ?? 0) + 8;
      if (characters > batchCharacters) await flush();
      return;
    }
    await flush();
    const client = clients[entry.database];
    if (!client) throw new Error("The backup's header does not agree with its entries.");
    if ("sql" in entry) return void (await client.query(entry.sql));
    onTable?.(entry.table);
    loaded.tables++;
    insert = await inserterOf(client, entry);
  }

  await readBackupFile(file, take);
  await flush();
  return loaded;
}

/** PGlite does not take COPY FROM STDIN. */
async function inserterOf(
  client: pg.ClientBase,
  { table, columns }: TableEntry,
): Promise<(rows: Row[]) => Promise<unknown>> {
  const { rows } = await client.query<{ name: string; type: string }>(selectTypes, [table]);
  const types = new Map(rows.map(({ name, type }) => [name, type]));
  const values = columns.map((column, index) => `(cells->>${index})::${types.get(column)}`);
  const sql = `INSERT INTO ${table} (${columns.join(", ")})
    SELECT ${values.join(", ")} FROM jsonb_array_elements($1) AS cells`;
  return (batch) => client.query(sql, [JSON.stringify(batch)]);
}
