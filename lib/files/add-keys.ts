import type pg from "pg";
import { quoteName } from "@/lib/sql/quote";
import { pathOf } from "./change-tables";
import type { StoredTable } from "./data-file";

/** Gives a SQLite file's tables the keys that it declares, so that joins are known. One that does not hold is left out. */
export async function addKeys(client: pg.ClientBase, tables: StoredTable[]): Promise<void> {
  const primary = tables.flatMap((table) =>
    table.primaryKey?.length ? `ALTER TABLE ${pathOf(table)} ADD PRIMARY KEY ${listOf(table, table.primaryKey)}` : [],
  );
  const foreign = tables.flatMap((table) =>
    (table.foreignKeys ?? []).flatMap(({ columns, sheet, references }) => {
      const target = tables.find((other) => isSame(other.sheet, sheet));
      if (!target) return [];
      const reference = `${pathOf(target)} ${references.length > 0 ? listOf(target, references) : ""}`;
      return `ALTER TABLE ${pathOf(table)} ADD FOREIGN KEY ${listOf(table, columns)} REFERENCES ${reference}`;
    }),
  );
  for (const sql of [...primary, ...foreign]) {
    await client.query("SAVEPOINT key");
    await client.query(`${sql}; RELEASE key`).catch(() => client.query("ROLLBACK TO key; RELEASE key"));
  }
}

function listOf({ columns }: StoredTable, headers: string[]): string {
  const names = headers.map((header) => columns.find((column) => isSame(column.header, header))?.name ?? header);
  return `(${names.map((name) => quoteName(name, "postgres")).join()})`;
}

function isSame(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
