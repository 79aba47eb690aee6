import type pg from "pg";
import type { Actor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { filesSource } from "@/lib/sandbox/own-schema";
import { singleton } from "@/lib/singleton";
import { saveBuiltInSource, withFilesDatabase } from "@/lib/sources/files-database";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { createTurns } from "@/lib/turns";
import type { FileColumn, StoredTable } from "./data-file";

const changes = singleton("files.changes", () => createTurns(1, 1));
const changeLock = 7_270_001;

/**
 * Changes uploaded tables in one transaction, then shows the result to queries. One change runs at a time, across
 * replicas too, or an older catalog could be saved over a newer one. The work writes to the store last, so that a
 * failure there rolls the tables back.
 */
export function changeTables<T>(actor: Actor, work: (client: pg.ClientBase) => Promise<T>): Promise<T> {
  return betweenChanges(actor, async () => {
    const { value, schemas } = await withFilesDatabase(async (client) => {
      await client.query("BEGIN");
      const value = await work(client);
      const schemas = await uploadSchemas(client);
      await client.query("COMMIT");
      return { value, schemas };
    });
    await saveBuiltInSource(filesSource, { schemas, rowsChanged: true }, actor);
    return value;
  });
}

export async function uploadSchemas(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query("SELECT nspname FROM pg_namespace WHERE nspname ~ '^u_[0-9a-f]{16}$' ORDER BY 1");
  return rows.map((row): string => row.nspname);
}

/** Does the work while nothing else, on any replica, changes uploaded tables. */
export async function betweenChanges<T>(actor: Actor, work: () => Promise<T>): Promise<T> {
  const endTurn = await changes().take(actor.id);
  if (!config().filesUrl) return work().finally(endTurn);
  return withFilesDatabase(async (holder) => {
    await holder.query(`BEGIN; SELECT pg_advisory_xact_lock(${changeLock})`);
    const value = await work();
    await holder.query("COMMIT");
    return value;
  }).finally(endTurn);
}

export function pathOf({ schema, table }: StoredTable): string {
  return `${schema}.${quoteName(table, "postgres")}`;
}

export async function dropTables(client: pg.ClientBase, tables: StoredTable[]): Promise<void> {
  if (tables.length > 0) await client.query(`DROP TABLE IF EXISTS ${tables.map(pathOf).join()}`);
}

/** Comments are how headers, units and definitions reach the model and the check of an answer's units. */
export async function writeComments(client: pg.ClientBase, table: StoredTable): Promise<void> {
  const titles = table.leftOut.flatMap(({ reason, text }) =>
    reason === "title" && !/^(sep=|```)/.test(text) ? text : [],
  );
  const comment = (parts: (string | undefined)[]): string => quoteText(parts.filter(Boolean).join("; "), "postgres");
  const ofColumns = table.columns.map(
    (column) =>
      `COMMENT ON COLUMN ${pathOf(table)}.${quoteName(column.name, "postgres")} IS ${comment(remarksOn(column))}`,
  );
  const ofTable = `COMMENT ON TABLE ${pathOf(table)} IS ${comment([table.definition, ...titles.slice(0, 3)])}`;
  await client.query([ofTable, ...ofColumns].join(";"));
}

function remarksOn({ name, header, definition, writtenUnit, unit = writtenUnit }: FileColumn): (string | undefined)[] {
  const saysMore = header.toLowerCase().replaceAll(" ", "_") !== name;
  return [definition, saysMore ? header : undefined, unit && `unit: ${unit}`];
}
