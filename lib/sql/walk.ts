import type { Expression, FromItem, Join, Query, Relation, SortKey } from "./query";

/** The query and every query inside it, each once: CTEs, arms, derived tables and subqueries. */
export function queriesIn(root: Query): Query[] {
  const found = new Set([root]);
  for (const query of found) {
    for (const cte of query.ctes) found.add(cte.query);
    if (query.kind === "set") found.add(query.left).add(query.right);
    for (const relation of query.kind === "select" ? relationsIn(query.from) : []) {
      if (relation.kind === "derived") found.add(relation.query);
    }
    for (const node of nodesIn(clausesOf(query))) {
      if (node.kind === "subquery") found.add(node.query);
    }
  }
  return [...found];
}

/** The expressions that stand directly in one query's clauses. */
export function clausesOf(query: Query): Expression[] {
  const limits = present([query.limit, query.offset]);
  if (query.kind === "set") return limits;
  if (query.kind === "values") return [...query.rows.flat(), ...sorted(query.orderBy), ...limits];
  return [
    ...query.outputs.map((output) => output.expression),
    ...relationsIn(query.from).flatMap((relation) => (relation.kind === "function" ? relation.calls : [])),
    ...joinsIn(query.from).flatMap(conditionsOf),
    ...present([query.where, ...query.groupBy, query.having, ...query.distinctOn]),
    ...sorted(query.orderBy),
    ...limits,
  ];
}

/** The expressions and all that they are made of, each once, without entering a subquery. */
export function nodesIn(expressions: Expression[]): Expression[] {
  const found = new Set(expressions);
  for (const node of found) {
    for (const child of childrenOf(node)) found.add(child);
  }
  return [...found];
}

export function childrenOf(node: Expression): Expression[] {
  switch (node.kind) {
    case "column":
    case "literal":
    case "subquery":
      return [];
    case "operator":
    case "logic":
    case "other":
      return node.operands;
    case "call": {
      const window = node.window
        ? [...node.window.partitionBy, ...sorted(node.window.orderBy), ...node.window.frame]
        : [];
      return present([...node.args, node.filter, ...sorted(node.orderBy), ...window]);
    }
    case "cast":
      return [node.operand];
    case "case":
      return present([node.operand, ...node.branches.flatMap(({ when, result }) => [when, result]), node.otherwise]);
    case "in":
      return [node.operand, ...node.list];
    case "between":
      return [node.operand, node.low, node.high];
    case "quantified":
      return [node.operand, node.set];
  }
}

export function relationsIn(items: FromItem[]): Relation[] {
  return items.flatMap((item) => (item.kind === "join" ? relationsIn([item.left, item.right]) : [item]));
}

/** What a subquery in FROM or a CTE reads. A recursive CTE is left closed, so that no walk goes round in a circle. */
export function queryOf(relation: Relation): Query | undefined {
  if (relation.kind === "derived") return relation.query;
  return relation.kind === "cte" && !relation.cte.recursive ? relation.cte.query : undefined;
}

export function joinsIn(items: FromItem[]): Join[] {
  return items.flatMap((item) => (item.kind === "join" ? [...joinsIn([item.left, item.right]), item] : []));
}

/** What a join asks of a pair of rows: the parts of its ON, or an equality for each column of USING. */
export function conditionsOf(join: Join): Expression[] {
  const equalities = join.using.map(
    ({ left, right }): Expression => ({ kind: "operator", operator: "=", operands: [left, right] }),
  );
  return [...conjunctsOf(join.on), ...equalities];
}

/** The parts of a predicate that must all hold. */
export function conjunctsOf(predicate: Expression | undefined): Expression[] {
  if (!predicate) return [];
  return predicate.kind === "logic" && predicate.operator === "and"
    ? predicate.operands.flatMap(conjunctsOf)
    : [predicate];
}

function sorted(keys: SortKey[]): Expression[] {
  return keys.map((key) => key.expression);
}

function present(expressions: (Expression | undefined)[]): Expression[] {
  return expressions.filter((expression) => expression !== undefined);
}
