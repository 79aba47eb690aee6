import { type Actor, can } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { DataFile as Row } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { changeTables, dropTables, writeComments } from "./change-tables";
import { type DataFile, entryOf, type ListedFile, type Notes, type StoredTable } from "./data-file";

/** `schema` is for admins, to name a file that someone else uploaded. */
export type FileAddress = { name: string; schema?: string };

/** The actor's own files, the newest first. An admin gets everyone's. */
export async function listFiles(actor: Actor): Promise<ListedFile[]> {
  const where = can(actor, "admin") ? {} : { ownerId: actor.id };
  const rows = await store().dataFile.findMany({ where, orderBy: { uploadedAt: "desc" } });
  return rows.map((row) => ({ ...dataFileOf(row), isOwn: row.ownerId === actor.id }));
}

export async function findFile(ownerId: string, name: string): Promise<DataFile | undefined> {
  const row = await store().dataFile.findUnique({ where: { ownerId_name: { ownerId, name } } });
  return row ? dataFileOf(row) : undefined;
}

export async function getFile(address: FileAddress, actor: Actor): Promise<DataFile> {
  return dataFileOf(await requireRow(address, actor));
}

/** Sets units and definitions. What is not mentioned stays. */
export async function annotateFile(address: FileAddress, notes: Notes, actor: Actor): Promise<DataFile> {
  refuseUnknown(notes, tablesOf(await requireRow(address, actor)));
  const details = { action: "file.annotate", subject: address.name, schema: address.schema, after: notes };
  return audited({ actor, kind: "admin", details }, () =>
    changeTables(actor, async (client) => {
      const row = await requireRow(address, actor);
      const tables = tablesOf(row).map((table) => withNotes(table, notes));
      for (const table of tables) await writeComments(client, table);
      return dataFileOf(await store().dataFile.update({ where: idOf(row), data: { tables: JSON.stringify(tables) } }));
    }),
  );
}

export async function deleteFile(address: FileAddress, actor: Actor): Promise<void> {
  await requireRow(address, actor);
  const details = { action: "file.delete", subject: address.name, schema: address.schema };
  await audited({ actor, kind: "admin", details }, () =>
    changeTables(actor, async (client) => {
      const row = await requireRow(address, actor);
      await dropTables(client, tablesOf(row));
      await store().dataFile.delete({ where: idOf(row) });
    }),
  );
}

export function dataFileOf(row: Row): DataFile {
  const { name, owner, bytes, uploadedAt } = row;
  return { name, owner, bytes, uploadedAt: uploadedAt.toISOString(), tables: tablesOf(row) };
}

export function tablesOf(row: Row): StoredTable[] {
  return JSON.parse(row.tables);
}

async function requireRow({ name, schema }: FileAddress, actor: Actor): Promise<Row> {
  const ownerId = schema && can(actor, "admin") ? undefined : actor.id;
  const rows = await store().dataFile.findMany({ where: { name, ownerId } });
  const row = rows.find((one) => !schema || tablesOf(one)[0]?.schema === schema);
  if (!row) throw new AppError("not_found", `There is no file named "${name}".`);
  return row;
}

function idOf({ ownerId, name }: Row): { ownerId_name: { ownerId: string; name: string } } {
  return { ownerId_name: { ownerId, name } };
}

function withNotes(table: StoredTable, notes: Notes): StoredTable {
  const { definition = table.definition, columns: ofColumns } = entryOf(notes, table.table) ?? {};
  const columns = table.columns.map((column) => {
    const noted = { ...column, ...entryOf(ofColumns, column.name) };
    return { ...noted, unit: noted.unit || undefined };
  });
  return { ...table, definition, columns };
}

function refuseUnknown(notes: Notes, tables: StoredTable[]): void {
  for (const [name, { columns = {} }] of Object.entries(notes)) {
    const table = tables.find((one) => one.table === name);
    if (!table) throw new AppError("invalid", `The file has no table "${name}".`);
    const unknown = Object.keys(columns).find((column) => !table.columns.some((one) => one.name === column));
    if (unknown !== undefined) throw new AppError("invalid", `Table "${name}" has no column "${unknown}".`);
  }
}
