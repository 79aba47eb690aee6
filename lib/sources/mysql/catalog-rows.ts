import { type Kysely, type RawBuilder, sql } from "kysely";

type OfTable = { schema: string; table: string };

export type TableRow = OfTable & { engine: string | null; type: string; comment: string | null; rows: number | null };
export type ColumnRow = OfTable & {
  name: string;
  dataType: string;
  type: string;
  nullable: "YES" | "NO";
  comment: string;
  expression: string | null;
  extra: string;
};
export type IndexRow = OfTable & { index: string; column: string | null };
export type ForeignKeyRow = OfTable & {
  key: string;
  column: string;
  toSchema: string;
  toTable: string;
  toColumn: string;
};
export type ViewRow = OfTable & { definition: string | null };

export type CatalogRows = {
  server: { database: string | null; lowerCaseNames: number; lacksTimeZones: number } | undefined;
  tables: TableRow[];
  columns: ColumnRow[];
  indexes: IndexRow[];
  foreignKeys: ForeignKeyRow[];
  views: ViewRow[];
};

/** MariaDB's JSON is LONGTEXT in this collation, with a constraint that a SELECT-only login cannot see. */
const dataType = sql`IF(data_type = 'longtext' AND collation_name = 'utf8mb4_bin' AND version() LIKE '%MariaDB%',
  'json', data_type)`;

/**
 * One query for each view of information_schema, joined afterwards: MariaDB's views have no indexes, and compare names
 * without regard to case. Keys come from STATISTICS, since TABLE_CONSTRAINTS is empty for a SELECT-only login.
 */
export async function readCatalogRows(db: Kysely<unknown>, schemas?: string[]): Promise<CatalogRows> {
  const all = async <Row>(query: RawBuilder<Row>): Promise<Row[]> => (await query.execute(db)).rows;
  const select = sql`SELECT table_schema AS "schema", table_name AS "table"`;
  const listed = schemas
    ? sql`table_schema IN (${sql.join(schemas)})`
    : sql`table_schema NOT IN ('mysql', 'information_schema', 'performance_schema', 'sys')`;
  const [server] = await all<CatalogRows["server"]>(
    sql`SELECT database() AS "database", @@lower_case_table_names AS lowerCaseNames,
      CONVERT_TZ('2000-01-01', '+00:00', 'Europe/Paris') IS NULL AS lacksTimeZones`,
  );
  return {
    server,
    tables: await all(sql`${select}, table_type AS type, engine, table_comment AS comment, table_rows AS "rows"
      FROM information_schema.tables WHERE ${listed} AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED', 'VIEW')`),
    columns: await all(sql`${select}, column_name AS name, ${dataType} AS dataType, column_type AS type,
        is_nullable AS nullable, column_comment AS comment, generation_expression AS expression, extra
      FROM information_schema.columns WHERE ${listed} AND privileges LIKE '%select%'
      ORDER BY ordinal_position`),
    indexes: await all(sql`${select}, index_name AS "index", column_name AS "column"
      FROM information_schema.statistics WHERE ${listed} AND non_unique = 0 ORDER BY index_name, seq_in_index`),
    foreignKeys: await all(sql`${select}, constraint_name AS "key", column_name AS "column",
        referenced_table_schema AS toSchema, referenced_table_name AS toTable, referenced_column_name AS toColumn
      FROM information_schema.key_column_usage WHERE ${listed} AND referenced_table_name IS NOT NULL
      ORDER BY constraint_name, ordinal_position`),
    views: await all(sql`${select}, view_definition AS definition FROM information_schema.views WHERE ${listed}`),
  };
}
