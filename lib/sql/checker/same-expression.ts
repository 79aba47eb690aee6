import { memoize } from "@/lib/memoize";
import type { Expression, Relation } from "../query";
import { giveUp, type Printer, printExpression } from "./print-expression";

/** A label that belongs to one node alone. */
export const uniqueLabel = memoize((_node: object): string => crypto.randomUUID());

/** A value that is the same for two expressions only if they are alike and read the same relations. */
export const identityOf = memoize((node: Expression): string => fingerprint(node, uniqueLabel) ?? uniqueLabel(node));

export function isSameExpression(one: Expression, other: Expression): boolean {
  return one.kind === other.kind && identityOf(one) === identityOf(other);
}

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
