import type { A_Expr, Node } from "libpg-query";
import type { Expression } from "../../query";
import { words } from "../../words";
import { callOf, operatorOf } from "../nodes";
import { refuse, unsupported } from "../refusal";
import type { Read } from "./expression";
import { itemsOf, mayBeBuiltIn, namesOf } from "./names";

/** The built-in operators, and those of the common extensions (citext, pg_trgm, hstore, ltree, pgvector). */
const operators = words(`
  = <> < <= > >= + - * / % ^ |/ ||/ @ & | # ~ << >> || ~* !~ !~* ~~ ~~* !~~ !~~* ^@
  -> ->> #> #>> @> <@ ? ?| ?& #- @? @@ @@@ !! && &< &> -|- <<= >>=
  <-> <#> <=> <+> <% %> <<% %>> <<-> <->> ~= ## @-@ <<| |>> &<| |&> <^ >^ ?# ?- ?-| ?||
`);

const wordOperators = new Map([
  ["~~", "like"],
  ["!~~", "not like"],
  ["~~*", "ilike"],
  ["!~~*", "not ilike"],
]);

export function readOperator({ kind, name, lexpr, rexpr }: A_Expr, read: Read): Expression {
  switch (kind) {
    case "AEXPR_OP":
    case "AEXPR_LIKE":
    case "AEXPR_ILIKE":
      return operatorOf(operatorName(name), ...(lexpr ? [read(lexpr)] : []), read(rexpr));
    case "AEXPR_SIMILAR":
      return operatorOf(operatorName(name) === "~" ? "similar to" : "not similar to", read(lexpr), read(rexpr));
    case "AEXPR_DISTINCT":
      return operatorOf("is distinct from", read(lexpr), read(rexpr));
    case "AEXPR_NOT_DISTINCT":
      return operatorOf("is not distinct from", read(lexpr), read(rexpr));
    case "AEXPR_NULLIF":
      return callOf("nullif", [read(lexpr), read(rexpr)]);
    case "AEXPR_IN":
      return { kind: "in", operand: read(lexpr), list: itemsOf(rexpr).map(read), negated: operatorName(name) === "<>" };
    case "AEXPR_OP_ANY":
    case "AEXPR_OP_ALL": {
      const quantifier = kind === "AEXPR_OP_ANY" ? "any" : "all";
      return { kind: "quantified", operand: read(lexpr), operator: operatorName(name), quantifier, set: read(rexpr) };
    }
    case "AEXPR_BETWEEN":
    case "AEXPR_NOT_BETWEEN": {
      const [low, high] = itemsOf(rexpr);
      return {
        kind: "between",
        operand: read(lexpr),
        low: read(low),
        high: read(high),
        negated: kind !== "AEXPR_BETWEEN",
      };
    }
    case "AEXPR_BETWEEN_SYM":
    case "AEXPR_NOT_BETWEEN_SYM":
      return operatorOf(namesOf(name).join(" ").toLowerCase(), read(lexpr), ...itemsOf(rexpr).map(read));
    default:
      return unsupported("This kind of operator");
  }
}

export function operatorName(nodes: Node[] | undefined): string {
  const path = namesOf(nodes);
  const symbol = path.at(-1) ?? "";
  if (!mayBeBuiltIn(path) || !operators.has(symbol)) {
    refuse("operator", `The operator ${path.join(".")} is not allowed.`, symbol === "==" ? "Write =." : undefined);
  }
  return wordOperators.get(symbol) ?? symbol;
}
