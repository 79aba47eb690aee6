import { Kysely, MysqlDialect, type MysqlPoolConnection } from "kysely";
import type mysql from "mysql2";
import { type Catalog, type ForeignKey, type Table, tableKey } from "../catalog";
import { consistentTables } from "../consistent-tables";
import { type CatalogRows, type ForeignKeyRow, readCatalogRows } from "./catalog-rows";
import { columnOf, inputsOf, isInvisible } from "./column";
import { viewReads } from "./view-reads";

export async function readCatalog(client: mysql.Connection, schemas?: string[]): Promise<Catalog> {
  const rows = await readCatalogRows(kyselyOn(client), schemas);
  const tables = consistentTables(tablesOf(rows));
  const byKey = new Map(tables.map((table) => [tableKey(table), table]));
  const views = Map.groupBy(rows.views, keyOf);
  const columns = Map.groupBy(rows.columns, keyOf);
  return {
    dialect: "mysql",
    searchPath: rows.server?.database ? [rows.server.database] : [],
    ignoresTableCase: Number(rows.server?.lowerCaseNames) !== 0,
    lacksTimeZones: Number(rows.server?.lacksTimeZones) === 1,
    tables: tables.map((table) => {
      if (table.kind !== "view") return table;
      const definition = views.get(tableKey(table))?.[0]?.definition ?? "";
      const reads = viewReads(definition, table.schema, byKey);
      for (const read of Array.isArray(reads) ? reads : []) {
        const siblings = columns.get(read.table) ?? [];
        if (siblings.some(isInvisible))
          read.columns = [...new Set([...read.columns, ...inputsOf(definition, siblings)])];
      }
      return { ...table, reads };
    }),
  };
}

function tablesOf(rows: CatalogRows): Table[] {
  const columns = Map.groupBy(rows.columns, keyOf);
  const indexes = Map.groupBy(rows.indexes, keyOf);
  const foreignKeys = Map.groupBy(rows.foreignKeys, keyOf);
  const readable = rows.tables.filter((row) => columns.has(keyOf(row)));
  readable.sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));

  return readable.map((row) => {
    const key = keyOf(row);
    const isView = row.type === "VIEW";
    const uniques = [...Map.groupBy(indexes.get(key) ?? [], (part) => part.index)].map(([name, parts]) => ({
      isPrimary: name === "PRIMARY",
      columns: parts.map((part) => part.column ?? ""),
    }));
    return {
      schema: row.schema,
      name: row.table,
      kind: isView ? "view" : "table",
      // A view's comment is always the word VIEW.
      comment: (!isView && row.comment) || undefined,
      columns: (columns.get(key) ?? []).flatMap((column, _, siblings) =>
        isInvisible(column) ? [] : columnOf(column, siblings),
      ),
      primaryKey: uniques.find((unique) => unique.isPrimary)?.columns ?? [],
      uniqueKeys: uniques.filter((unique) => !unique.isPrimary).map((unique) => unique.columns),
      foreignKeys: [...Map.groupBy(foreignKeys.get(key) ?? [], (part) => part.key).values()].map(foreignKeyOf),
      estimatedRows: isView || row.rows === null ? undefined : Number(row.rows),
      // A MERGE table shows other tables' rows, and information_schema does not say whose.
      reads: /^mrg_/i.test(row.engine ?? "") ? "unknown" : undefined,
    };
  });
}

function foreignKeyOf(parts: ForeignKeyRow[]): ForeignKey {
  return {
    columns: parts.map((part) => part.column),
    table: `${parts[0]?.toSchema}.${parts[0]?.toTable}`,
    references: parts.map((part) => part.toColumn),
  };
}

function keyOf({ schema, table }: { schema: string; table: string }): string {
  return tableKey({ schema, name: table });
}

function kyselyOn(client: mysql.Connection): Kysely<unknown> {
  const lent = { query: client.query.bind(client), release: () => {} } as unknown as MysqlPoolConnection;
  return new Kysely({
    dialect: new MysqlDialect({ pool: { getConnection: (give) => give(null, lent), end: (done) => done(null) } }),
  });
}
