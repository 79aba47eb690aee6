import { memoize } from "@/lib/memoize";
import type { Call, Expression } from "../query";
import { words } from "../words";
import { isNullLiteral, isOperator, resultsOf } from "./expressions";
import { definitionsOf, outputsAt } from "./structure";
import { isDate } from "./time-type";

/** The width matters: PostgreSQL's sum of `integer` is a `bigint`, but its sum of `bigint` is a `numeric`. */
type IntegerType = "integer" | "bigint";

const givesBigint = words("count row_number rank dense_rank");
const givesInteger = words(`length char_length character_length octet_length cardinality array_length ntile strpos
  position jsonb_array_length json_array_length num_nulls num_nonnulls`);
const likeItsArguments = words("coalesce nullif greatest least abs mod min max generate_series");
const likeItsFirstArgument = words("lag lead first_value last_value nth_value");

/** The integer type that PostgreSQL gives an expression. Undefined for any other type, and when in doubt. */
export const integerTypeOf: (expression: Expression) => IntegerType | undefined = memoize((node: Expression) => {
  switch (node.kind) {
    case "literal":
      return node.type === "integer" ? "integer" : undefined;
    case "cast":
      return node.valueKind === "integer" ? widthOf(node.type) : undefined;
    case "column": {
      if (node.relation.kind === "function") return widest(node.relation.calls);
      if (node.relation.kind !== "table") return widest(definitionsOf(node));
      const column = node.relation.table.columns[node.index];
      return column?.kind === "integer" ? widthOf(column.type) : undefined;
    }
    case "operator":
      if (node.operator === "-" && node.operands.every(isDate)) return "integer";
      return isOperator(node, "+", "-", "*", "/", "%") ? widest(node.operands) : undefined;
    case "call":
      return typeOfCall(node);
    case "subquery":
      return node.use === "scalar" ? widest(outputsAt(node.query, 0)) : undefined;
    default:
      return widest(resultsOf(node) ?? []);
  }
});

function typeOfCall({ name, args }: Call): IntegerType | undefined {
  if (givesBigint.has(name)) return "bigint";
  if (givesInteger.has(name)) return "integer";
  if (name === "sum") return widest(args) === "integer" ? "bigint" : undefined;
  if (likeItsFirstArgument.has(name)) return widest(args.slice(0, 1));
  return likeItsArguments.has(name) ? widest(args) : undefined;
}

function widest(expressions: Expression[]): IntegerType | undefined {
  const types = expressions.filter((node) => node.kind === "cast" || !isNullLiteral(node)).map(integerTypeOf);
  if (types.length === 0 || types.includes(undefined)) return undefined;
  return types.includes("bigint") ? "bigint" : "integer";
}

function widthOf(type: string): IntegerType {
  return ["integer", "int", "int4", "smallint", "int2"].includes(type) ? "integer" : "bigint";
}
