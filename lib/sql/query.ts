import type { Column, Table, ValueKind } from "@/lib/sources/catalog";

/**
 * A query as it was written, the same in every dialect, with each name resolved. Nodes are compared by identity: two
 * column references read the same FROM item exactly when their `relation` is the same object.
 */
export type Query = Select | SetOperation | Values;

type QueryParts = {
  ctes: Cte[];
  /** With `*` expanded. A set operation has those of its left arm, and VALUES those of its first row. */
  outputs: Output[];
  orderBy: SortKey[];
  limit?: Expression;
  offset?: Expression;
};

export type Select = QueryParts & {
  kind: "select";
  /** The comma-separated items. */
  from: FromItem[];
  where?: Expression;
  /** A position or an output's name is replaced by that output's expression. Grouping sets are flattened. */
  groupBy: Expression[];
  /** Whether it groups by ROLLUP, CUBE or GROUPING SETS. */
  groupingSets: boolean;
  having?: Expression;
  /** True for a plain DISTINCT only. */
  distinct: boolean;
  distinctOn: Expression[];
};

export type SetOperation = QueryParts & {
  kind: "set";
  operator: "union" | "intersect" | "except";
  all: boolean;
  left: Query;
  right: Query;
};

export type Values = QueryParts & { kind: "values"; rows: Expression[][] };

/** `recursive` is true only if it reads itself; following `cte.query` from inside it then goes round in a circle. */
export type Cte = { name: string; query: Query; recursive: boolean };

export type Output = { name: string; expression: Expression; aliased: boolean };

export type SortKey = {
  /** A position or an output's name is replaced by that output's expression. */
  expression: Expression;
  descending: boolean;
  /** Only if the text says so. PostgreSQL's default sorts NULL as the largest value, MySQL's as the smallest. */
  nulls?: "first" | "last";
};

export type FromItem = Relation | Join;

export type Join = {
  kind: "join";
  /** A join with no ON, USING or NATURAL is "cross". */
  type: "inner" | "left" | "right" | "full" | "cross";
  left: FromItem;
  right: FromItem;
  on?: Expression;
  natural: boolean;
  /** The columns that USING names or NATURAL finds. */
  using: { name: string; left: Expression; right: Expression }[];
};

export type Relation = TableRelation | DerivedRelation | CteRelation | FunctionRelation;

type RelationParts = {
  /** Its alias, or else its own name. */
  name: string;
  /** Its columns' names in this query, in order, after any alias list. */
  columns: string[];
};

/** `table` is the table as the actor may know it; `columns[i]` is `table.columns[i]`. */
export type TableRelation = RelationParts & { kind: "table"; table: Table };
/** `columns[i]` is `query.outputs[i]`. */
export type DerivedRelation = RelationParts & { kind: "derived"; query: Query; lateral: boolean };
export type CteRelation = RelationParts & { kind: "cte"; cte: Cte };
export type FunctionRelation = RelationParts & { kind: "function"; calls: Expression[] };

export type Expression =
  ColumnReference | Literal | Operator | Logic | Call | Cast | Case | InList | Between | Quantified | Subquery | Other;

/** A column merged by USING is its left side (the right one in a RIGHT JOIN, a `coalesce` call in a FULL JOIN). */
export type ColumnReference = {
  kind: "column";
  relation: Relation;
  /** `relation.columns[index]`. */
  name: string;
  index: number;
  /** The stored column that it is, followed through subqueries and CTEs that pass it on bare, but no set operation. */
  origin?: { relation: TableRelation; column: Column };
};

/** A minus sign is part of its number. `DATE '2024-01-01'` and `INTERVAL '1 day'` are casts of a text. */
export type Literal = {
  kind: "literal";
  type: "text" | "integer" | "decimal" | "boolean" | "null" | "other";
  value: string;
};

/**
 * Symbols as written, but `!=` is `<>`. Words in lower case: `like`, `not like`, `ilike`, `not ilike`, `similar to`,
 * `not similar to`, `regexp`, `div`, `xor`, `is null`, `is not null`, `is true`, `is not true` (false and unknown likewise),
 * `is distinct from`, `is not distinct from` (MySQL's `<=>` too).
 */
export type Operator = { kind: "operator"; operator: string; operands: Expression[] };

/** A chain of ANDs, or of ORs, is one node. `parenthesised` says whether the text has brackets around it. */
export type Logic = { kind: "logic"; operator: "and" | "or" | "not"; operands: Expression[]; parenthesised: boolean };

/** Also what only looks like a call or is a bare keyword: `coalesce`, `nullif`, `extract` (field first), `current_date`. */
export type Call = {
  kind: "call";
  /** In lower case, with no schema if it is a built-in. */
  name: string;
  /** Empty for `count(*)`. */
  args: Expression[];
  star: boolean;
  /** Whether the function is an aggregate. With a `window` it does not group the query. */
  aggregate: boolean;
  distinct: boolean;
  filter?: Expression;
  /** Inside the brackets, or WITHIN GROUP. */
  orderBy: SortKey[];
  window?: Window;
};

export type Window = { partitionBy: Expression[]; orderBy: SortKey[]; frame: Expression[] };

/** `type` is in lower case and has no length: `numeric`, `int4`, `signed`. `modified` says that the text gave it one. */
export type Cast = { kind: "cast"; operand: Expression; type: string; valueKind: ValueKind; modified?: boolean };

export type Case = {
  kind: "case";
  /** The `x` of `CASE x WHEN ...`. */
  operand?: Expression;
  branches: { when: Expression; result: Expression }[];
  otherwise?: Expression;
};

export type InList = { kind: "in"; operand: Expression; list: Expression[]; negated: boolean };

export type Between = { kind: "between"; operand: Expression; low: Expression; high: Expression; negated: boolean };

/** `x IN (SELECT ...)` is `= any`, and `x NOT IN (SELECT ...)` is `<> all`. `set` is a subquery or an array. */
export type Quantified = {
  kind: "quantified";
  operand: Expression;
  operator: string;
  quantifier: "any" | "all";
  set: Expression;
};

/** `NOT EXISTS` is a `not` around it. "set" is the right side of a `Quantified`. */
export type Subquery = { kind: "subquery"; use: "scalar" | "exists" | "array" | "set"; query: Query };

/** A `whole-row` reference has the relation's columns as its operands. MySQL's `INTERVAL x unit` has x and the unit. */
export type Other = {
  kind: "other";
  form: "row" | "array" | "whole-row" | "subscript" | "collate" | "interval" | "keyword";
  operands: Expression[];
};
