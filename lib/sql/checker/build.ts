import type { Call, DerivedRelation, Expression, Query, Select } from "../query";

export function integer(value: number): Expression {
  return { kind: "literal", type: "integer", value: String(value) };
}

export function text(value: string): Expression {
  return { kind: "literal", type: "text", value };
}

export const nullValue: Expression = { kind: "literal", type: "null", value: "null" };

export function operator(symbol: string, ...operands: Expression[]): Expression {
  return { kind: "operator", operator: symbol, operands };
}

export function call(name: string, ...args: Expression[]): Call {
  return { kind: "call", name, args, star: false, aggregate: false, distinct: false, orderBy: [] };
}

export const countAll: Call = { ...call("count"), star: true, aggregate: true };

export function allOf(predicates: (Expression | undefined)[]): Expression | undefined {
  const operands = predicates.filter((predicate) => predicate !== undefined);
  return operands.length > 1 ? { kind: "logic", operator: "and", operands, parenthesised: true } : operands[0];
}

export function selectOf(outputs: Expression[], parts: Partial<Select>): Select {
  return {
    kind: "select",
    ctes: [],
    from: [],
    groupBy: [],
    groupingSets: false,
    distinct: false,
    distinctOn: [],
    orderBy: [],
    ...parts,
    outputs: outputs.map((expression) => ({ name: "value", expression, aliased: false })),
  };
}

export function derived(query: Query): DerivedRelation {
  return { kind: "derived", name: "rows", columns: query.outputs.map(({ name }) => name), query, lateral: false };
}

export function scalar(query: Query): Expression {
  return { kind: "subquery", use: "scalar", query };
}
