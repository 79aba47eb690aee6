import type { Call, Expression, Literal, Logic, Operator, Other } from "../query";

export function callOf(name: string, args: Expression[]): Call {
  return { kind: "call", name, args, star: false, aggregate: false, distinct: false, orderBy: [] };
}

export function operatorOf(operator: string, ...operands: Expression[]): Operator {
  return { kind: "operator", operator, operands };
}

export function literalOf(type: Literal["type"], value: string): Literal {
  return { kind: "literal", type, value };
}

export function otherOf(form: Other["form"], operands: Expression[]): Other {
  return { kind: "other", form, operands };
}

export function logicOf(operator: Logic["operator"], operands: Expression[], parenthesised = false): Logic {
  const isChained = (operand: Expression): operand is Logic =>
    operator !== "not" && operand.kind === "logic" && operand.operator === operator;
  const flat = operands.flatMap((operand) => (isChained(operand) ? operand.operands : [operand]));
  return { kind: "logic", operator, operands: flat, parenthesised };
}

/** `NOT (x IN (...))` is `x NOT IN (...)`, so that a rule has one form to look for. */
export function negationOf(operand: Expression): Expression {
  if (operand.kind === "in" && !operand.negated) return { ...operand, negated: true };
  if (operand.kind === "quantified" && operand.operator === "=" && operand.quantifier === "any") {
    return { ...operand, operator: "<>", quantifier: "all" };
  }
  return logicOf("not", [operand]);
}
