import sqlite, { type Database } from "node-sqlite3-wasm";
import { quoteName } from "@/lib/sql/quote";
import type { Row, Sheet } from "./sheet";

type ColumnInfo = { name: string; pk: number };
type KeyInfo = { id: number; table: string; from: string; to: string | null };

/** Each ordinary table. Views and virtual tables are left, since reading them would run the file's own code. */
export function readSqlite(path: string): Sheet[] {
  const database = new sqlite.Database(path, { fileMustExist: true });
  // Without shared memory, a file in WAL mode opens only under an exclusive lock.
  database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF; PRAGMA query_only = ON");
  const tables = database.all(`SELECT l.name FROM pragma_table_list l JOIN sqlite_schema s USING (name)
    WHERE l.type = 'table' AND s.type = 'table' AND l.name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY s.rowid`);
  return tables.map((table) => sheetOf(database, String(table.name)));
}

function sheetOf(database: Database, name: string): Sheet {
  const columns = database.all("SELECT name, pk FROM pragma_table_xinfo(?)", name) as ColumnInfo[];
  const keys = database.all("SELECT * FROM pragma_foreign_key_list(?) ORDER BY id, seq", name) as KeyInfo[];
  const foreignKeys = [...new Set(keys.map((key) => key.id))].map((id) => {
    const parts = keys.filter((key) => key.id === id);
    const references = parts.flatMap((part) => part.to ?? []);
    return { columns: parts.map((part) => part.from), sheet: parts[0]?.table ?? "", references };
  });
  const primaryKey = columns.filter(({ pk }) => pk > 0).sort((a, b) => a.pk - b.pk);
  const list = columns.map((column, place) => `${quoteName(column.name, "postgres")} AS c${place}`);
  return {
    name,
    columns: columns.map((column) => column.name),
    primaryKey: primaryKey.map((column) => column.name),
    foreignKeys,
    rows: () => rowsOf(database, `SELECT ${list.join()} FROM ${quoteName(name, "postgres")}`),
  };
}

function* rowsOf(database: Database, sql: string): Generator<Row[]> {
  const statement = database.prepare(sql);
  let number = 0;
  try {
    for (const found of statement.iterate()) {
      const numeric: number[] = [];
      const emptyTexts: number[] = [];
      const cells = Object.values(found).map((value, place) => {
        if (value === "") emptyTexts.push(place);
        if (typeof value === "number") numeric.push(place);
        if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
        return String(value ?? "").replaceAll("\0", "");
      });
      yield [{ number: ++number, cells, numeric, emptyTexts }];
    }
  } finally {
    statement.finalize();
  }
}
