import type pg from "pg";

/** Names are quoted for SQL, and `name` has its schema unless that is on the search path. */
export type Table = {
  name: string;
  columns: { name: string; type: string; notNull: boolean; comment: string | null }[];
  comment: string | null;
  keys: { name: string; definition: string; isForeign: boolean }[];
  indexes: string[];
};

// Whatever the server's defaults: values print without loss, and no time limit cuts the work short.
export const exactValues = `
  SET LOCAL datestyle = ISO; SET LOCAL intervalstyle = postgres; SET LOCAL timezone = UTC;
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

const selectTables = `
  SELECT c.oid::regclass::text AS name, quote_literal(obj_description(c.oid, 'pg_class')) AS comment,
    ARRAY(SELECT json_build_object('name', quote_ident(attname), 'type', format_type(atttypid, atttypmod),
        'notNull', attnotnull, 'comment', quote_literal(col_description(c.oid, attnum)))
      FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum) AS columns,
    ARRAY(SELECT json_build_object('name', quote_ident(conname), 'definition', pg_get_constraintdef(oid),
        'isForeign', contype = 'f')
      FROM pg_constraint WHERE conrelid = c.oid AND contype IN ('p', 'u', 'c', 'f') ORDER BY conname) AS keys,
    ARRAY(SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = c.oid AND NOT EXISTS (
      SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f') ORDER BY 1) AS indexes
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind = 'r' AND nspname = ANY (coalesce($1, ARRAY[current_schema()])) AND relname <> '_prisma_migrations'
  ORDER BY 1`;

/** The tables of these schemas, or else of the current one. */
export async function listTables(client: pg.ClientBase, schemas?: string[]): Promise<Table[]> {
  return (await client.query<Table>(selectTables, [schemas])).rows;
}

export function createTable({ name, columns, comment }: Table): string[] {
  const definitions = columns.map((column) => `${column.name} ${column.type}${column.notNull ? " NOT NULL" : ""}`);
  const commented = columns.filter((column) => column.comment !== null);
  return [
    `CREATE TABLE ${name} (${definitions.join(", ")})`,
    `COMMENT ON TABLE ${name} IS ${comment ?? "NULL"}`,
    ...commented.map((column) => `COMMENT ON COLUMN ${name}.${column.name} IS ${column.comment}`),
  ];
}

export function addKeys(tables: Table[], { foreign }: { foreign: boolean }): string[] {
  return tables.flatMap(({ name, keys }) =>
    keys
      .filter(({ isForeign }) => isForeign === foreign)
      .map((key) => `ALTER TABLE ${name} ADD CONSTRAINT ${key.name} ${key.definition}`),
  );
}

export function dropForeignKeys(tables: Table[]): string[] {
  return tables.flatMap(({ name, keys }) =>
    keys.filter(({ isForeign }) => isForeign).map((key) => `ALTER TABLE ${name} DROP CONSTRAINT ${key.name}`),
  );
}
