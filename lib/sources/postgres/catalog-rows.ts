import { type Kysely, type RawBuilder, sql } from "kysely";
import { firstUserId } from "./first-user-id";

export type RelationRow = {
  id: number;
  schema: string;
  name: string;
  kind: "r" | "p" | "v" | "m" | "f";
  comment: string | null;
  isPartition: boolean;
  isReadable: boolean;
  rows: number | null;
};
export type ColumnRow = {
  table: number;
  position: number;
  name: string;
  typeId: number;
  type: string;
  notNull: boolean;
  isReadable: boolean;
  comment: string | null;
  generatedFrom: number[] | null;
};
export type TypeRow = { id: number; name: string; category: string; base: number; labels: string[] | null };
export type UniqueRow = { table: number; isPrimary: boolean; columns: number[] };
export type ForeignKeyRow = { table: number; columns: number[]; target: number; references: number[] };
export type ParentRow = { table: number; parent: number };
export type ViewRow = { id: number; isOpaque: boolean; readsWholeRows: boolean; reads: [number, number][] | null };

export type CatalogRows = {
  extensionSchemas: { name: string }[];
  /** One row if there is any. */
  ownFunctions: unknown[];
  relations: RelationRow[];
  columns: ColumnRow[];
  types: TypeRow[];
  enumHolders: { id: number }[];
  uniques: UniqueRow[];
  foreignKeys: ForeignKeyRow[];
  parents: ParentRow[];
  views: ViewRow[];
};

const firstOwn = sql.lit(firstUserId);

/** From pg_catalog, since information_schema is slow and shows a SELECT-only login no keys. One query for each kind. */
export async function readCatalogRows(db: Kysely<unknown>, schemas?: string[]): Promise<CatalogRows> {
  const all = async <Row>(query: RawBuilder<Row>): Promise<Row[]> => (await query.execute(db)).rows;
  const relations = await all(relationsIn(schemas));
  const ids = sql`${relations.map(({ id }) => id)}::oid[]`;
  return {
    relations,
    extensionSchemas: await all(extensionSchemas),
    ownFunctions: await all(ownFunctions),
    columns: await all(columnsOf(ids)),
    types: await all(types),
    enumHolders: await all(enumHolders),
    uniques: await all(uniques),
    foreignKeys: await all(foreignKeys),
    parents: await all(parents),
    views: await all(views),
  };
}

const extensionSchemas = sql<{ name: string }>`
  SELECT DISTINCT n.nspname AS name FROM pg_extension e JOIN pg_namespace n ON n.oid = e.extnamespace
  WHERE n.nspname <> 'pg_catalog' ORDER BY 1`;

const ownFunctions = sql`
  SELECT FROM pg_proc WHERE oid >= ${firstOwn} AND prorettype <> 'trigger'::regtype
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_proc'::regclass AND deptype = 'e') LIMIT 1`;

/**
 * An extension's own tables are left out: pg_stat_statements, for one, holds other people's queries. A table that was
 * never analysed is sized by its file, unless that would mean waiting for a lock.
 */
function relationsIn(schemas?: string[]): RawBuilder<RelationRow> {
  return sql`
    SELECT c.oid AS id, n.nspname AS schema, c.relname AS name, c.relkind AS kind, d.description AS comment,
      c.relispartition AS "isPartition",
      has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT') AS "isReadable",
      CASE WHEN c.reltuples > 0 THEN c.reltuples::float8
        WHEN c.relkind NOT IN ('r', 'm') THEN NULL
        WHEN c.oid IN (SELECT relation FROM pg_locks WHERE mode = 'AccessExclusiveLock')
          THEN pg_stat_get_live_tuples(c.oid)::float8
        ELSE pg_relation_size(c.oid)::float8 / 64 END AS rows
    FROM pg_class c
    JOIN pg_namespace n ON n.oid = c.relnamespace
    LEFT JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
      AND ${schemas ? sql`n.nspname = ANY (${schemas}::text[])` : sql`true`}
      AND c.oid NOT IN (SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')
    ORDER BY n.nspname, c.relname`;
}

/** Before version 15 a generated column depends on its inputs itself; since then its expression does. */
function columnsOf(ids: RawBuilder<unknown>): RawBuilder<ColumnRow> {
  return sql`
    SELECT a.attrelid AS table, a.attnum AS position, a.attname AS name, a.atttypid AS "typeId",
      format_type(a.atttypid, a.atttypmod) AS type, a.attnotnull AS "notNull",
      has_column_privilege(a.attrelid, a.attnum, 'SELECT') AS "isReadable",
      (SELECT description FROM pg_description d
        WHERE d.objoid = a.attrelid AND d.classoid = 'pg_class'::regclass AND d.objsubid = a.attnum) AS comment,
      CASE WHEN a.attgenerated <> '' THEN ARRAY(
        SELECT DISTINCT d.refobjsubid FROM pg_attrdef e JOIN pg_depend d ON d.refobjid = e.adrelid
          AND d.refclassid = 'pg_class'::regclass AND d.refobjsubid NOT IN (0, e.adnum)
          AND (d.classid, d.objid, d.objsubid)
            IN (('pg_attrdef'::regclass::oid, e.oid, 0), ('pg_class'::regclass::oid, e.adrelid, e.adnum::int))
        WHERE e.adrelid = a.attrelid AND e.adnum = a.attnum ORDER BY 1) END AS "generatedFrom"
    FROM pg_attribute a JOIN unnest(${ids}) AS listed (id) ON listed.id = a.attrelid
    WHERE a.attnum > 0 AND NOT a.attisdropped
    ORDER BY a.attrelid, a.attnum`;
}

const types = sql<TypeRow>`
  SELECT t.oid AS id, t.typname AS name, t.typcategory AS category, t.typbasetype AS base,
    CASE WHEN t.typtype = 'e' THEN
      ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder) END AS labels
  FROM pg_type t WHERE t.typtype <> 'c'`;

/** The enums, and the types that are made of one at any depth. */
const enumHolders = sql<{ id: number }>`
  WITH RECURSIVE parts (whole, part) AS MATERIALIZED (
    SELECT oid, greatest(typelem, typbasetype) FROM pg_type WHERE oid >= ${firstOwn}
    UNION ALL SELECT rngtypid, rngsubtype FROM pg_range
    UNION ALL SELECT c.reltype, a.atttypid FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
      WHERE a.atttypid >= ${firstOwn}
  ), holders (id) AS (
    SELECT oid FROM pg_type WHERE typtype = 'e' UNION SELECT whole FROM parts JOIN holders ON id = part)
  SELECT id FROM holders`;

/** A partial or expression index does not make its columns unique. */
const uniques = sql<UniqueRow>`
  SELECT indrelid AS table, indisprimary AS "isPrimary", (indkey::int2[])[0:indnkeyatts - 1] AS columns
  FROM pg_index
  WHERE indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL AND indrelid >= ${firstOwn}
  ORDER BY indrelid, 3`;

/** A key that points at a partitioned table has a copy for each partition, on the same table. */
const foreignKeys = sql<ForeignKeyRow>`
  SELECT k.conrelid AS table, k.conkey AS columns, k.confrelid AS target, k.confkey AS references
  FROM pg_constraint k LEFT JOIN pg_constraint parent ON parent.oid = k.conparentid
  WHERE k.contype = 'f' AND parent.conrelid IS DISTINCT FROM k.conrelid
  ORDER BY k.conrelid, k.conkey, k.conname`;

const parents = sql<ParentRow>`SELECT inhrelid AS table, inhparent AS parent FROM pg_inherits ORDER BY inhrelid, inhseqno`;

/**
 * pg_depend records neither a whole-row reference nor the use of a built-in table or function, so those are looked for
 * in the view's stored tree. An extension's immutable functions read no table; any other function might.
 */
const views = sql<ViewRow>`
  WITH readers AS MATERIALIZED (
    SELECT ':funcid (' || string_agg(oid::text, '|') || ') ' AS pattern FROM pg_proc
    WHERE oid < ${firstOwn} AND proname ~ '_to_xml|^ts_stat$|^ts_rewrite$|^pg_read_|^pg_stat_get_activity$')
  SELECT r.ev_class AS id, strpos(r.ev_action::text, ':varattno 0 ') > 0 AS "readsWholeRows",
    r.ev_action::text ~ readers.pattern
      OR EXISTS (SELECT FROM regexp_matches(r.ev_action::text, ':relid ([1-9][0-9]{0,4}) ', 'g') AS found (id)
        WHERE id[1]::int < ${firstOwn})
      OR EXISTS (
        SELECT FROM pg_depend d
        LEFT JOIN pg_operator o ON d.refclassid = 'pg_operator'::regclass AND o.oid = d.refobjid
        JOIN pg_proc p ON p.oid = coalesce(o.oprcode::oid, d.refobjid)
        WHERE d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND p.oid >= ${firstOwn}
          AND d.refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass)
          AND NOT (p.provolatile = 'i' AND EXISTS (
            SELECT FROM pg_depend x WHERE x.classid = 'pg_proc'::regclass AND x.objid = p.oid AND x.deptype = 'e'))
      ) AS "isOpaque",
    (SELECT json_agg(json_build_array(d.refobjid::int8, d.refobjsubid) ORDER BY d.refobjid, d.refobjsubid)
      FROM pg_depend d
      WHERE d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_class'::regclass
        AND d.refobjid <> r.ev_class) AS reads
  FROM pg_rewrite r, readers WHERE r.ev_type = '1' AND r.ev_class >= ${firstOwn}`;
