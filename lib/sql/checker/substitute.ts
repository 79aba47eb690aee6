import { memoize } from "@/lib/memoize";
import type { ColumnReference, Expression, FromItem, Select, SortKey } from "../query";

type Substitution = (expression: Expression) => Expression;

/** A function that copies expressions with some of their columns replaced. It does not enter subqueries. */
export function substitution(replace: (column: ColumnReference) => Expression): Substitution {
  const copy: Substitution = memoize((node: Expression): Expression => {
    switch (node.kind) {
      case "column":
        return replace(node);
      case "literal":
      case "subquery":
        return node;
      case "operator":
      case "logic":
      case "other":
        return { ...node, operands: node.operands.map(copy) };
      case "call":
        return {
          ...node,
          args: node.args.map(copy),
          filter: node.filter && copy(node.filter),
          orderBy: copyKeys(node.orderBy, copy),
          window: node.window && {
            ...node.window,
            partitionBy: node.window.partitionBy.map(copy),
            orderBy: copyKeys(node.window.orderBy, copy),
          },
        };
      case "cast":
        return { ...node, operand: copy(node.operand) };
      case "case":
        return {
          ...node,
          operand: node.operand && copy(node.operand),
          branches: node.branches.map(({ when, result }) => ({ when: copy(when), result: copy(result) })),
          otherwise: node.otherwise && copy(node.otherwise),
        };
      case "in":
        return { ...node, operand: copy(node.operand), list: node.list.map(copy) };
      case "between":
        return { ...node, operand: copy(node.operand), low: copy(node.low), high: copy(node.high) };
      case "quantified":
        return { ...node, operand: copy(node.operand), set: copy(node.set) };
    }
  });
  return copy;
}

export function substituteSelect(select: Select, copy: Substitution): Select {
  return {
    ...select,
    outputs: select.outputs.map((output) => ({ ...output, expression: copy(output.expression) })),
    from: select.from.map((item) => copyItem(item, copy)),
    where: select.where && copy(select.where),
    groupBy: select.groupBy.map(copy),
    having: select.having && copy(select.having),
    distinctOn: select.distinctOn.map(copy),
    orderBy: copyKeys(select.orderBy, copy),
  };
}

function copyItem(item: FromItem, copy: Substitution): FromItem {
  if (item.kind !== "join") return item;
  return {
    ...item,
    left: copyItem(item.left, copy),
    right: copyItem(item.right, copy),
    on: item.on && copy(item.on),
    using: item.using.map(({ name, left, right }) => ({ name, left: copy(left), right: copy(right) })),
  };
}

function copyKeys(keys: SortKey[], copy: Substitution): SortKey[] {
  return keys.map((key) => ({ ...key, expression: copy(key.expression) }));
}
