import { isFiltered, type SourceGrant, type TableGrant } from "@/lib/access/grant";
import type { Column, Dialect, Table } from "@/lib/sources/catalog";
import { quoteName, quoteText } from "../../quote";
import { attempt, refuse } from "../refusal";
import { type Context, keyOf, type TableUse } from "../scope";
import type { FrontEnd } from "../syntax";
import type { Fence } from "./fence";
import { compileFilter } from "./filter";
import { printPredicate } from "./safe-predicate";

const fenceClause: Record<Dialect, string> = { postgres: "OFFSET 0", mysql: "LIMIT 18446744073709551615" };

/** No test on these kinds can fail, so the planner may keep their statistics. */
const harmlessKinds = new Set(["integer", "date", "timestamp", "uuid", "boolean"]);

/** The SELECT that stands in for one mention of a restricted table. */
export function guardOf(use: TableUse, fence: Fence | undefined, context: Context, frontEnd: FrontEnd): string {
  const { dialect } = context.grant;
  const { table } = use.grant;
  const outputs = columnsOf(use, fence, context).map(
    (column) => `${shownValue(column, use.grant, fence, dialect)} AS ${quoteName(column.name, dialect)}`,
  );
  const conditions = [
    ...conditionsOf(use.grant, context.grant, frontEnd, []),
    ...(fence?.copies ?? []).map((copy) => printPredicate(copy, (name) => pathOf(table, dialect, name), dialect)),
  ];
  return [
    `SELECT ${outputs.join(", ") || (dialect === "mysql" ? "1" : "")}`,
    `FROM ${use.syntax.only ? "ONLY " : ""}${pathOf(table, dialect)}`,
    use.syntax.sample,
    conditions.length > 0 && `WHERE ${conditions.join(" AND ")}`,
    fence && fenceClause[dialect],
  ]
    .filter(Boolean)
    .join(" ");
}

/** MySQL copies a fenced subquery into a temporary table, so it is given only the columns that the query could mean. */
function columnsOf(use: TableUse, fence: Fence | undefined, context: Context): Column[] {
  const { columns } = use.grant.table;
  if (!fence || context.grant.dialect !== "mysql") return columns;
  return columns.filter((column, index) => use.read.has(index) || context.mentioned.has(keyOf(column.name, context)));
}

function shownValue(column: Column, grant: TableGrant, fence: Fence | undefined, dialect: Dialect): string {
  if (Object.hasOwn(grant.masks, column.name)) {
    const mask = quoteText(grant.masks[column.name] ?? "", dialect);
    return dialect === "postgres" ? `${mask}::text` : mask;
  }
  const stored = pathOf(grant.table, dialect, column.name);
  // The planner tries a predicate on a bare column's statistics even through a fence, and they hold filtered rows' values.
  return fence && dialect === "postgres" && !harmlessKinds.has(column.kind) ? `COALESCE(${stored})` : stored;
}

function conditionsOf(grant: TableGrant, source: SourceGrant, frontEnd: FrontEnd, followers: TableGrant[]): string[] {
  const { dialect } = source;
  const conditions = grant.rowFilter === undefined ? [] : [filterOf(grant, grant.rowFilter, source, frontEnd)];
  if (!grant.follows) return conditions;

  const { columns, references } = grant.follows;
  const parent = source.tables.get(grant.follows.table);
  const chain = [...followers, grant];
  if (!parent || chain.includes(parent) || columns.length === 0) refusePolicy(followers[0] ?? grant);
  const keys = columns.map(
    (column, index) =>
      `${pathOf(parent.table, dialect, references[index] ?? "")} = ${pathOf(grant.table, dialect, column)}`,
  );
  const visible = isFiltered(parent) ? conditionsOf(parent, source, frontEnd, chain) : [];
  const exists = `EXISTS (SELECT 1 FROM ${pathOf(parent.table, dialect)} WHERE ${[...keys, ...visible].join(" AND ")})`;
  return [...conditions, exists];
}

const filters = new WeakMap<SourceGrant, Map<TableGrant, string>>();

function filterOf(grant: TableGrant, filter: string, source: SourceGrant, frontEnd: FrontEnd): string {
  const known = filters.get(source) ?? new Map<TableGrant, string>();
  filters.set(source, known);
  const cached = known.get(grant);
  if (cached !== undefined) return cached;
  const compiled = attempt(() => compileFilter(filter, grant.stored, source.dialect, source.attributes, frontEnd));
  // The reason could name a hidden column.
  if (!compiled.ok) refusePolicy(grant);
  known.set(grant, compiled.sql);
  return compiled.sql;
}

function refusePolicy(grant: TableGrant): never {
  const hint = "Ask an admin to check the role's row filter and your attributes.";
  return refuse("policy", `Your role's rules for "${grant.table.name}" cannot be applied.`, hint);
}

/** With its schema, a name inside the subquery can never be captured by an alias of the query around it. */
function pathOf(table: Table, dialect: Dialect, ...column: string[]): string {
  return [table.schema, table.name, ...column].map((part) => quoteName(part, dialect)).join(".");
}
