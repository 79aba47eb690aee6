import { isFiltered, type SourceGrant } from "@/lib/access/grant";
import { memoize } from "@/lib/memoize";
import type { Call, Expression, Query, Subquery } from "../../query";
import { childrenOf, clausesOf, nodesIn } from "../../walk";
import { words } from "../../words";
import { refuse } from "../refusal";
import type { Context } from "../scope";
import { nameNodes, replaceNode } from "./names";
import { writtenNodes } from "./written-nodes";

/** The text type that stands in for a value whose labels are secret, or nothing for any other value. */
type StandIn = "text" | "text[]" | undefined;
type StandInOf = (node: Expression | undefined) => StandIn;

const givesItsArgument = words("min max any_value first_value last_value nth_value lag lead");
const givesItsSortKey = words("mode percentile_disc");
const takesAnything = words("count grouping to_json to_jsonb row_to_json json_agg jsonb_agg");
const needsOrder = words(`< <= > >= greatest least enum_first enum_last enum_range
  rank dense_rank percent_rank cume_dist`);

/** The enum types that only filtered tables have. Their labels would tell what the filtered rows hold. */
export const secretEnums = memoize((grant: SourceGrant): Set<string> => {
  const typesIn = (filtered: boolean): string[] =>
    [...grant.tables.values()]
      .filter((granted) => isFiltered(granted) === filtered)
      .flatMap(({ table }) => table.columns.filter(({ kind, holdsEnums }) => kind === "enum" || holdsEnums))
      .map(({ type }) => elementType(type));
  const secret = new Set(typesIn(true));
  for (const type of typesIn(false)) secret.delete(type);
  return secret;
});

export function elementType(type: string): string {
  return type.replace(/\[\]$/, "");
}

/**
 * PostgreSQL reads a text beside an enum as one of its labels, and fails if there is no such label. So a value of a
 * secret enum keeps its type, and with it its order, only where no text can meet it. Anywhere else it is cast to text.
 */
export function hideLabels({ grant, queries }: Context): void {
  const secret = secretEnums(grant);
  if (secret.size === 0) return;
  const standInOf = standIns(secret);
  const nodes = nodesIn(queries.flatMap(clausesOf));
  // Inner queries come first, so a long chain of CTEs is judged link by link and not in one deep recursion.
  for (const node of nodes) standInOf(node);
  const exposed = new Set([
    ...nodes.flatMap((node) => exposedParts(node, standInOf)),
    ...queries.flatMap(exposedClauses),
  ]);
  const sortKeys = new Set(queries.flatMap(({ orderBy }) => orderBy.map(({ expression }) => expression)));
  for (const node of exposed) {
    const standIn = standInOf(node);
    if (!standIn) continue;
    const written = writtenNodes.get(node);
    if (!written || sortKeys.has(node)) refuseUse("Name the column, and cast it to text.");
    const arrayBounds = standIn === "text[]" ? { arrayBounds: [{ Integer: { ival: -1 } }] } : {};
    const typeName = { names: nameNodes(["text"]), typemod: -1, ...arrayBounds };
    replaceNode(written, { TypeCast: { arg: { ...written }, typeName } });
  }
}

function standIns(secret: Set<string>): StandInOf {
  const found = new Map<Expression, StandIn>();
  const standInOf: StandInOf = (node) => {
    if (node && !found.has(node)) found.set(node, undefined).set(node, judge(node));
    return node && found.get(node);
  };

  function judge(node: Expression): StandIn {
    if (node.kind === "subquery") return isOneValue(node) ? outputOf(node.query, 0) : undefined;
    if (node.kind === "other") return node.form === "whole-row" && node.operands.some(standInOf) ? "text" : undefined;
    if (node.kind === "call") {
      const passed = standInOf(passedOnBy(node));
      return passed && node.name === "array_agg" ? "text[]" : passed;
    }
    if (node.kind !== "column" || node.relation.kind === "function") return undefined;
    const { relation, index } = node;
    if (relation.kind !== "table")
      return outputOf(relation.kind === "cte" ? relation.cte.query : relation.query, index);
    const column = relation.table.columns[index];
    if (!column || !secret.has(elementType(column.type))) return undefined;
    return column.kind === "array" ? "text[]" : "text";
  }

  // The outputs of any other kind of query are exposed, and so are text by then.
  function outputOf(query: Query, index: number): StandIn {
    return query.kind === "select" ? standInOf(query.outputs[index]?.expression) : undefined;
  }
  return standInOf;
}

function passedOnBy({ name, args, orderBy }: Call): Expression | undefined {
  if (givesItsSortKey.has(name)) return orderBy[0]?.expression;
  // The third argument of lag and lead is a value of the same type.
  return (givesItsArgument.has(name) || name === "array_agg") && args.length < 3 ? args[0] : undefined;
}

/** The parts of an expression that a text could meet. */
function exposedParts(node: Expression, standInOf: StandInOf): Expression[] {
  if (node.kind === "subquery") return node.use === "exists" || isOneValue(node) ? [] : outputsOf(node.query);
  if (node.kind === "cast" || (node.kind === "other" && node.form === "whole-row")) return [];
  if (node.kind === "call" && (passedOnBy(node) || takesAnything.has(node.name) || node.name.includes("."))) return [];
  const parts = node.kind === "call" ? node.args : childrenOf(node);
  if (node.kind === "operator" && node.operator !== "||" && parts.every(standInOf)) return [];
  const compared = node.kind === "call" ? [...parts, ...node.orderBy.map(({ expression }) => expression)] : parts;
  if (isOrdering(node) && compared.some(standInOf)) refuseUse("List the values that you mean, with IN.");
  return parts;
}

function isOneValue({ use, query }: Subquery): boolean {
  return use === "scalar" && query.outputs.length === 1;
}

function isOrdering(node: Expression): boolean {
  if (node.kind === "call") return needsOrder.has(node.name) && !node.window;
  if (node.kind !== "operator" && node.kind !== "quantified") return node.kind === "between";
  return needsOrder.has(node.operator) || node.operator.includes("between");
}

/** The arms of a set operation and the rows of VALUES take each other's types. */
function exposedClauses(query: Query): Expression[] {
  if (query.kind === "set") return [query.left, query.right].flatMap(outputsOf);
  return query.kind === "values" ? query.rows.flat() : [];
}

function outputsOf(query: Query): Expression[] {
  return query.outputs.map(({ expression }) => expression);
}

function refuseUse(hint: string): never {
  return refuse("type", "An enum of a table with a row filter cannot be used in this way.", hint);
}
