import type { Writable } from "node:stream";
import type pg from "pg";
import { uploadSchemas } from "@/lib/files/change-tables";
import { hasFilesDatabase, withFilesDatabase } from "@/lib/sources/files-database";
import { claimInstallation } from "@/lib/store/installation";
import { keyId } from "@/lib/store/keys";
import { appliedMigrations } from "@/lib/store/migrate";
import { store, storePool } from "@/lib/store/store";
import { type Row, type TableEntry, type Write, writeBackupFile } from "./backup-file";
import { addKeys, createTable, dropForeignKeys, exactValues, listTables, type Table } from "./tables";

type Database = TableEntry["database"];

const beginSnapshot = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${exactValues}`;
const asText = { getTypeParser: () => (text: string) => text };
const batchCharacters = 4_000_000;

const createSchemas = `
  SELECT format('CREATE SCHEMA %I; COMMENT ON SCHEMA %1$I IS %L', nspname, obj_description(oid, 'pg_namespace')) AS sql
  FROM pg_namespace WHERE nspname = ANY ($1) ORDER BY 1`;

const setSequences = `
  SELECT format('SELECT setval(%L, %s)', quote_ident(sequencename), last_value) AS sql
  FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL`;

/** Writes the store and the files database as a backup file. */
export async function dump(destination: Writable): Promise<void> {
  const { id, keyIds } = await claimInstallation(storePool());
  const schemas = await ownSchemas();
  const header = {
    installation: id,
    madeAt: new Date().toISOString(),
    keyIds: [...new Set([keyId(), ...keyIds])],
    migrations: await appliedMigrations(storePool()),
    hasFiles: schemas.length > 0,
  };
  await writeBackupFile(destination, header, async (write) => {
    await dumpStore(write);
    if (header.hasFiles) await dumpFiles(schemas, write);
  });
}

async function ownSchemas(): Promise<string[]> {
  if (!hasFilesDatabase()) return [];
  const builtIn = await store().source.findMany({ where: { encryptedAddress: null }, select: { schemas: true } });
  return [...builtIn.flatMap(({ schemas }) => schemas), ...(await withFilesDatabase(uploadSchemas))];
}

/** Its tables come from the migrations. Their foreign keys are taken off for the load, so that any order will do. */
async function dumpStore(write: Write): Promise<void> {
  const client = await storePool().connect();
  try {
    await client.query(beginSnapshot);
    const tables = await listTables(client);
    await write([statements("store", dropForeignKeys(tables))]);
    for (const table of tables) await dumpRows(client, "store", table, write);
    const sequences = (await client.query(setSequences)).rows.map(({ sql }) => sql);
    await write([statements("store", [...addKeys(tables, { foreign: true }), ...sequences])]);
  } finally {
    await client.query("ROLLBACK").finally(() => client.release());
  }
}

/** A table at a time, so that queries get their turns on an embedded database. */
async function dumpFiles(schemas: string[], write: Write): Promise<void> {
  const inTurn = <T>(work: (client: pg.ClientBase) => Promise<T>): Promise<T> =>
    withFilesDatabase(async (client) => {
      await client.query(`${beginSnapshot}; SET LOCAL search_path = pg_catalog`);
      const value = await work(client);
      await client.query("COMMIT");
      return value;
    });
  const tables = await inTurn((client) => listTables(client, schemas));
  const { rows } = await inTurn((client) => client.query(createSchemas, [schemas]));
  await write([statements("files", [...rows.map(({ sql }) => sql), ...tables.flatMap(createTable)])]);
  for (const table of tables) await inTurn((client) => dumpRows(client, "files", table, write));
  const keys = [...addKeys(tables, { foreign: false }), ...addKeys(tables, { foreign: true })];
  await write([statements("files", [...keys, ...tables.flatMap(({ indexes }) => indexes)])]);
}

async function dumpRows(client: pg.ClientBase, database: Database, table: Table, write: Write): Promise<void> {
  const columns = table.columns.map(({ name }) => name);
  await write([{ database, table: table.name, columns }]);
  await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ${columns.join(", ")} FROM ${table.name}`);
  // One row can be megabytes, so a batch is sized by the widest so far.
  for (let count = 16, widest = 1; ; count = Math.min(count * 2, 2000, Math.ceil(batchCharacters / widest))) {
    const { rows } = await client.query<Row>({ text: `FETCH ${count} FROM backup`, rowMode: "array", types: asText });
    if (rows.length === 0) break;
    widest = Math.max(widest, ...rows.map((row) => row.reduce((sum, cell) => sum + (cell?.length ?? 0), 0)));
    await write(rows);
  }
  await client.query("CLOSE backup");
}

function statements(database: Database, list: string[]): { database: Database; sql: string } {
  return { database, sql: list.join(";\n") };
}
