export type Dialect = "postgres" | "mysql";

/** `schema.table`, as the catalog spells both. */
export type TableKey = string;

/** What a column holds, whatever the engine calls it. A domain takes the kind of its base type. */
export type ValueKind =
  | "integer"
  | "decimal"
  | "float"
  | "text"
  | "enum"
  | "boolean"
  | "date"
  | "timestamp"
  | "time"
  | "interval"
  | "uuid"
  | "json"
  | "array"
  | "binary"
  | "other";

export type Column = {
  name: string;
  /** The type as the database prints it, such as `numeric(10,2)`. */
  type: string;
  kind: ValueKind;
  nullable: boolean;
  comment?: string;
  enumValues?: string[];
  /** PostgreSQL: it is an array, a range or a row with an enum somewhere inside. */
  holdsEnums?: true;
  /** The other columns of the table that a generated column is computed from. */
  generatedFrom?: string[];
};

export type ForeignKey = { columns: string[]; table: TableKey; references: string[] };

export type Table = {
  schema: string;
  name: string;
  kind: "table" | "partitioned" | "view" | "materialized-view" | "foreign";
  comment?: string;
  columns: Column[];
  primaryKey: string[];
  uniqueKeys: string[][];
  foreignKeys: ForeignKey[];
  /** The planner's estimate. It counts filtered rows too, so it is for Askwarden's own decisions only. */
  estimatedRows?: number;
  /** A partition is kept so that a policy can be checked against it, but only its parent is ever listed. */
  isPartition?: boolean;
  /** The tables that this one is a partition of, or inherits from. */
  parents?: TableKey[];
  /**
   * The tables of this catalog that a view reads, directly or through views that the login cannot see, or "unknown" if
   * that cannot be told (it calls a user's function, say). The columns may be more than it really reads, never fewer.
   */
  reads?: { table: TableKey; columns: string[] }[] | "unknown";
};

export type Catalog = {
  dialect: Dialect;
  /** The schemas in which an unqualified table name is looked up, in order. */
  searchPath: string[];
  /** PostgreSQL: where extensions are installed. Queries run with these on the path, so that their operators resolve. */
  extensionSchemas?: string[];
  /** PostgreSQL: the login's search path, if the database has functions of its own, whose bodies may count on it. */
  functionPath?: string[];
  /** MySQL: the server ignores the case of table and database names (`lower_case_table_names`). */
  ignoresTableCase?: boolean;
  /** MySQL: the server's time zone tables are not loaded, so it knows no zone by name. */
  lacksTimeZones?: boolean;
  tables: Table[];
};

export function tableKey(table: Pick<Table, "schema" | "name">): TableKey {
  return `${table.schema}.${table.name}`;
}
