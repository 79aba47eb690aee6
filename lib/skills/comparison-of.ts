import { tableKey } from "@/lib/sources/catalog";
import type { Expression, Query } from "@/lib/sql/query";
import { childrenOf, clausesOf, nodesIn, queriesIn } from "@/lib/sql/walk";
import type { ColumnName } from "./skill";

/** What a text must equal. With no `column` it is something computed, whose values cannot be looked up. */
export type Comparison = { column?: ColumnName; casing?: "lower" | "upper" };

type Side = Pick<Comparison, "casing"> & { node: Expression };

const equalities = ["=", "<>", "is distinct from", "is not distinct from"];

/** The equality in which the query uses a text. One with a stored column is preferred. */
export function comparisonOf(query: Query, text: string | undefined): Comparison | undefined {
  const isText = ({ node }: Side): boolean => node.kind === "literal" && node.value === text;
  let computed: Comparison | undefined;
  for (const expression of nodesIn(queriesIn(query).flatMap(clausesOf))) {
    const sides = sidesOf(expression).map(unwrapped);
    if (!sides.some(isText)) continue;
    for (const { node, casing } of sides) {
      const origin = node.kind === "column" ? node.origin : undefined;
      if (origin) return { column: { table: tableKey(origin.relation.table), column: origin.column.name }, casing };
      // Against constants alone, as in `:unit = 'kg'`, the text is a switch and no stored value.
      if (node.kind !== "literal") computed ??= { casing };
    }
  }
  return computed;
}

/** A value as the comparison can find it: `lower(title)` never equals the stored "ALIEN". */
export function inCaseOf({ casing }: Comparison, value: string): string {
  if (!casing) return value;
  return casing === "lower" ? value.toLowerCase() : value.toUpperCase();
}

function sidesOf(node: Expression): Expression[] {
  const isOperation = node.kind === "operator" || node.kind === "quantified";
  return node.kind === "in" || (isOperation && equalities.includes(node.operator)) ? childrenOf(node) : [];
}

function unwrapped(node: Expression): Side {
  if (node.kind === "cast") return unwrapped(node.operand);
  if (node.kind !== "call" || !node.args[0]) return { node };
  if (node.name === "lower" || node.name === "upper") return { ...unwrapped(node.args[0]), casing: node.name };
  return ["trim", "btrim"].includes(node.name) && node.args.length === 1 ? unwrapped(node.args[0]) : { node };
}
