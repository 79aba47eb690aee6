import type { TableGrant } from "@/lib/access/grant";
import { tableKey } from "@/lib/sources/catalog";
import type { ColumnReference, Query, Relation, TableRelation } from "../query";
import { tableHint } from "./hints";
import { refuse } from "./refusal";
import { cteOf, findCte } from "./resolve-cte";
import type { Resolved } from "./resolve-from";
import { resolveQuery } from "./resolve-query";
import { type Context, type Field, isSameName, keyOf, type Scope, spend, type TableUse } from "./scope";
import type { Alias, FromSyntax, JoinSyntax, TableSyntax } from "./syntax";

/** Making a field costs about as much as looking at ten. */
const stepsPerField = 10;

export function resolveRelation(syntax: Exclude<FromSyntax, JoinSyntax>, scope: Scope): Resolved {
  const { context } = scope;
  if (syntax.kind === "function") return named({ kind: "function", ...syntax.read(scope) }, context);
  if (syntax.kind === "derived") {
    if (!syntax.alias && context.grant.dialect === "mysql") refuse("syntax", "A subquery in FROM needs an alias.");
    const query = resolveQuery(syntax.query, scope);
    const name = syntax.alias?.name ?? `unnamed_subquery_${context.queries.length}`;
    const columns = renamed(outputNames(query), syntax.alias);
    return named({ kind: "derived", name, columns, query, lateral: syntax.lateral }, context);
  }

  const written = syntax.path.at(-1) ?? "";
  const binding = syntax.path.length === 1 ? findCte(written, scope) : undefined;
  if (!binding) return resolveTable(syntax, findTable(syntax.path, context), context);
  const cte = cteOf(binding);
  binding.mentions.push(syntax);
  const added = (binding.finished && binding.syntax.added) || [];
  const columns = renamed([...renamed(outputNames(cte.query), binding.syntax), ...added], syntax.alias);
  return named({ kind: "cte", name: syntax.alias?.name ?? written, columns, cte }, context);
}

export function resolveTable(syntax: TableSyntax, grant: TableGrant, context: Context): Resolved {
  const { table } = grant;
  const columns = renamed(
    table.columns.map((column) => column.name),
    syntax.alias,
  );
  const relation: TableRelation = { kind: "table", name: syntax.alias?.name ?? table.name, columns, table };
  const use: TableUse = { syntax, relation, grant, read: new Set(), references: [], needsOwnAlias: false };
  context.uses.push(use);
  return named(relation, context, use);
}

export function renamed(columns: string[], alias: Alias | undefined): string[] {
  if (!alias || alias.columns.length === 0) return columns;
  if (alias.columns.length > columns.length) {
    refuse("unknown-column", `"${alias.name}" has ${columns.length} columns, but ${alias.columns.length} are named.`);
  }
  return alias.columns.concat(columns.slice(alias.columns.length));
}

function findTable(path: string[], context: Context): TableGrant {
  const { grant } = context;
  const name = path.at(-1) ?? "";
  const schemas = path.length === 1 ? grant.searchPath : path.slice(-2, -1);
  for (const schema of path.length > 2 ? [] : schemas) {
    const found = grant.tables.get(tableKey({ schema, name }));
    // A name may hold a dot, so two different paths can make one key.
    if (found?.table.name === name) return found;
    if (!grant.ignoresTableCase) continue;
    spend(context, grant.tables.size);
    for (const other of grant.tables.values()) {
      if (isSameName(other.table.name, name, grant) && isSameName(other.table.schema, schema, grant)) return other;
    }
  }
  return refuse("unknown-table", `There is no table "${path.join(".")}".`, tableHint(name, grant));
}

function named(relation: Relation, context: Context, use?: TableUse): Resolved {
  spend(context, relation.columns.length * stepsPerField);
  context.mentioned.add(keyOf(relation.name, context));
  const fields = relation.columns.map((name, index): Field => {
    const read = (): ColumnReference => {
      use?.read.add(index);
      return { kind: "column", relation, name, index, origin: originOf(relation, index) };
    };
    return { name, key: keyOf(name, context), owner: relation.name, use, read };
  });
  return { item: relation, names: { entries: [{ name: relation.name, fields, use }], fields } };
}

function originOf(relation: Relation, index: number): ColumnReference["origin"] {
  if (relation.kind === "table") {
    const column = relation.table.columns[index];
    return column && { relation, column };
  }
  if (relation.kind === "function" || (relation.kind === "cte" && relation.cte.recursive)) return undefined;
  const query = relation.kind === "cte" ? relation.cte.query : relation.query;
  const passedOn = query.kind === "select" ? query.outputs[index]?.expression : undefined;
  return passedOn?.kind === "column" ? passedOn.origin : undefined;
}

function outputNames(query: Query): string[] {
  return query.outputs.map((output) => output.name);
}
