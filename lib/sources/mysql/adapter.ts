import mysql from "mysql2";
import type { Adapter, Rows } from "../adapter";
import type { Catalog } from "../catalog";
import { connectToMysql } from "./connection";

export const mysqlAdapter: Adapter = {
  connect: connectToMysql,
  explain: (sql) => ({ sql: `EXPLAIN FORMAT=TRADITIONAL ${sql}`, maxRows: 10_000, cost: rowsExamined }),
  viewStamp,
  grantScript,
};

function viewStamp({ tables }: Catalog): string {
  const schemas = [...new Set(tables.map(({ schema }) => schema))];
  return `SELECT sum(conv(left(sha2(concat_ws(' ', table_schema, table_name, view_definition), 256), 12), 16, 10) DIV 1)
    FROM information_schema.views WHERE table_schema IN (${mysql.escape(schemas)})`;
}

/** MariaDB's plans have no cost, so on both servers it is the number of rows that the plan expects to examine. */
function rowsExamined({ columns, rows }: Rows): number {
  const cell = (row: (string | null)[], name: string): string | undefined =>
    row[columns.findIndex((column) => column.name === name)] ?? undefined;
  let total = 0;
  let outerRows = 1;
  for (const steps of Map.groupBy(rows, (row) => cell(row, "id")).values()) {
    const isPerRow = steps.some((step) => /^(DEPENDENT|UNCACHEABLE)/.test(cell(step, "select_type") ?? ""));
    let loops = isPerRow ? outerRows : 1;
    for (const step of steps) {
      loops *= Math.max(1, Number(cell(step, "rows") ?? 1));
      total += loops;
    }
    if (!isPerRow) outerRows = Math.max(outerRows, loops);
  }
  return total;
}

/** SHOW VIEW lets Askwarden see which tables a view reads. In a grant, _ and % in a database's name are wildcards. */
function grantScript(_database: string, schemas: string[]): string {
  const account = "'askwarden_reader'@'%'";
  const grants = schemas
    .map((schema) => mysql.escapeId(schema.replace(/[\\_%]/g, "\\$&"), true))
    .map((schema) => `GRANT SELECT, SHOW VIEW ON ${schema}.* TO ${account};`);
  return [`CREATE USER ${account} IDENTIFIED BY 'choose-a-password';`, ...grants].join("\n");
}
