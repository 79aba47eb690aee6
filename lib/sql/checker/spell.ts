import type { Dialect } from "@/lib/sources/catalog";
import type { Expression, Relation } from "../query";
import { displayName } from "../quote";
import type { CheckContext } from "./context";
import { type Printer, printExpression } from "./print-expression";

/** An expression for a message, in the query's own names. A long one ends in an ellipsis. */
export function spell(expression: Expression, { grant: { dialect } }: CheckContext): string {
  const printer: Printer = {
    dialect,
    room: 30,
    column: ({ relation, name }) => spellColumn(relation, name, dialect),
    query: () => "SELECT …",
  };
  const text = printExpression(expression, printer);
  return text.length > 160 ? `${[...text].slice(0, 160).join("")}…` : text;
}

export function spellColumn(relation: Relation, column: string, dialect: Dialect): string {
  return (relation.name ? `${displayName(relation.name, dialect)}.` : "") + displayName(column, dialect);
}

export function spellRelation(relation: Relation): string {
  return relation.kind === "table" ? relation.table.name : relation.name || "the subquery";
}
