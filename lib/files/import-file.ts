import type pg from "pg";
import type { Actor } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { filesSource, ownSchema } from "@/lib/sandbox/own-schema";
import { filesPool } from "@/lib/sources/files-pool";
import { findRow } from "@/lib/sources/stored-source";
import { quoteName } from "@/lib/sql/quote";
import { store } from "@/lib/store/store";
import { addKeys } from "./add-keys";
import { nameTables, withEarlierChoices } from "./carry-over";
import { changeTables, dropTables, writeComments } from "./change-tables";
import type { DataFile, FileTable, Preview, StoredTable } from "./data-file";
import { readUpload, type Upload } from "./read-upload";
import { refuseAmbiguous } from "./refuse-ambiguous";
import { createStaging, type Staging, stagingSchema } from "./staging";
import { dataFileOf, findFile, tablesOf } from "./stored-files";

/** Makes a file's tables, in place of those of the actor's earlier file of that name. `origin` is for the log. */
export async function importFile(upload: Upload, actor: Actor, origin?: string): Promise<DataFile> {
  const details = { action: "file.import", subject: upload.name, schema: ownSchema(actor.id), origin };
  const staging = createStaging();

  async function work(): Promise<DataFile> {
    const { choices } = await prepare(upload, actor);
    const { bytes, tables: read } = await readUpload({ ...upload, choices }, actor.id, staging.take);
    // The preview's rows must not reach the store, where the sandbox does not guard them.
    const tables = read.map(({ rows, ...table }) => table);
    refuseAmbiguous(tables);
    return changeTables(actor, (client) => swapIn(client, staging, { name: upload.name, bytes, tables }, actor));
  }
  return audited(
    { actor, kind: "admin", details },
    () => work().finally(staging.discard),
    ({ bytes, tables }) => ({ bytes, tables: tables.map(({ table, rowCount }) => ({ table, rowCount })) }),
  );
}

/** What an import would make, with its open questions. Nothing is kept. */
export async function previewFile(upload: Upload, actor: Actor): Promise<Preview> {
  const { choices, replaces } = await prepare(upload, actor);
  const { tables } = await readUpload({ ...upload, choices }, actor.id);
  return { name: upload.name, replaces, tables };
}

async function prepare(
  { name, choices }: Upload,
  actor: Actor,
): Promise<Pick<Upload, "choices"> & { replaces: boolean }> {
  // This throws if there is no files database, before the upload is taken in.
  filesPool();
  if ((await findRow(filesSource))?.encryptedAddress) {
    throw new AppError("conflict", `A connected database is named "${filesSource}", which is the name for uploads.`);
  }
  const before = await findFile(actor.id, name);
  return { choices: withEarlierChoices(choices, before?.tables ?? []), replaces: before !== undefined };
}

async function swapIn(
  client: pg.ClientBase,
  staging: Staging,
  file: { name: string; bytes: number; tables: FileTable[] },
  actor: Actor,
): Promise<DataFile> {
  const { name, bytes } = file;
  const schema = ownSchema(actor.id);
  const own = await store().dataFile.findMany({ where: { ownerId: actor.id } });
  const before = own.filter((row) => row.name === name).flatMap(tablesOf);
  const others = own.filter((row) => row.name !== name).flatMap(tablesOf);
  const tables: StoredTable[] = nameTables(file, before, others).map((table) => ({
    ...table,
    source: filesSource,
    schema,
  }));

  await client.query(`CREATE SCHEMA IF NOT EXISTS ${schema}; SET LOCAL default_statistics_target = 20`);
  for (const { sheet } of tables) await client.query(`ANALYZE ${stagingSchema}.${staging.tableOf(sheet)}`);
  await dropTables(client, [...before, ...tables]);
  for (const table of tables) {
    const staged = staging.tableOf(table.sheet);
    await client.query(`ALTER TABLE ${stagingSchema}.${staged} SET SCHEMA ${schema};
      ALTER TABLE ${schema}.${staged} RENAME TO ${quoteName(table.table, "postgres")}`);
    await writeComments(client, table);
  }
  await addKeys(client, tables);
  const fields = { owner: actor.email, bytes, tables: JSON.stringify(tables), uploadedAt: new Date() };
  const id = { ownerId: actor.id, name };
  return dataFileOf(
    await store().dataFile.upsert({ where: { ownerId_name: id }, create: { ...id, ...fields }, update: fields }),
  );
}
