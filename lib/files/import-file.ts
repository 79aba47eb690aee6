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
import type { DataFile, FileTable, Format, Preview, StoredTable } from "./data-file";
import { readUpload, type Upload } from "./read-upload";
import { createStaging, type Staging, stagingSchema } from "./staging";
import { dataFileOf, findFile, tablesOf } from "./stored-files";

const formatNames: Partial<Record<Format, string>> = {
  "day-first": "a date with the day first",
  "month-first": "a date with the month first",
  "year-first": "a date with the year first",
  serial: "a spreadsheet's number for a date",
  "decimal-point": "a number with a decimal point",
  "decimal-comma": "a number with a decimal comma",
};

/** Makes a file's tables, in place of those of the actor's earlier file of that name. `origin` is for the log. */
export async function importFile(upload: Upload, actor: Actor, origin?: string): Promise<DataFile> {
  const details = { action: "file.import", subject: upload.name, schema: ownSchema(actor.id), origin };
  const staging = createStaging();

  async function work(): Promise<DataFile> {
    const { choices } = await prepare(upload, actor);
    const { bytes, tables } = await readUpload({ ...upload, choices }, actor.id, staging.take);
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

function refuseAmbiguous(tables: FileTable[]): void {
  const questions = tables.flatMap(({ sheet, columns }) =>
    columns.flatMap(({ name, question }) => (question ? { ...question, name, sheet } : [])),
  );
  if (questions.length === 0) return;
  const sentences = questions.slice(0, 5).map(({ name, sheet, row, text, formats }) => {
    const readings = formats.map((format) => formatNames[format]).join(" or ");
    return `Column "${name}"${sheet && ` of "${sheet}"`} is ambiguous: is "${text}" in row ${row} ${readings}?`;
  });
  const options = [...new Set(questions.flatMap(({ formats }) => formats))].map(
    (format) => `${format.startsWith("decimal") ? "numbers" : "dates"}=${format}`,
  );
  throw new AppError("invalid", sentences.join(" "), `Choose in the preview, or import with ${options.join(" or ")}.`);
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
