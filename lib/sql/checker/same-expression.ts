import type { Expression, Relation } from "../query";
import { giveUp, type Printer, printExpression } from "./print-expression";

/** A text that is equal for expressions that are alike, given a label for each relation. Undefined if there is none. */
export function fingerprint(expression: Expression, label: (relation: Relation) => string): string | undefined {
  const printer: Printer = {
    dialect: "postgres",
    room: 200,
    column: ({ relation, index }) => `${label(relation)}.${index}`,
    query: () => giveUp(printer),
  };
  const text = printExpression(expression, printer);
  return printer.isInexact ? undefined : text;
}

export function isSameExpression(one: Expression, other: Expression): boolean {
  if (one === other) return true;
  if (one.kind !== other.kind) return false;
  if (one.kind === "column" && other.kind === "column") {
    return one.relation === other.relation && one.index === other.index;
  }
  const labels = new Map<Relation, string>();
  const label = (relation: Relation): string => {
    const name = labels.get(relation) ?? `t${labels.size}`;
    labels.set(relation, name);
    return name;
  };
  const text = fingerprint(one, label);
  return text !== undefined && text === fingerprint(other, label);
}
