import { memoize } from "@/lib/memoize";
import type { Expression, Query } from "../query";
import { childrenOf } from "../walk";
import { isOperator } from "./expressions";
import { expressionsIn } from "./structure";

const parentsIn = memoize(
  (root: Query) => new Map(expressionsIn(root).flatMap((node) => childrenOf(node).map((child) => [child, node]))),
);

/** The expressions around a node within its clause, from the nearest outwards. */
export function ancestorsOf(node: Expression, root: Query): Expression[] {
  const ancestors: Expression[] = [];
  const parents = parentsIn(root);
  for (let parent = parents.get(node); parent; parent = parents.get(parent)) ancestors.push(parent);
  return ancestors;
}

/** Whether an odd number of NOTs stands over a predicate. */
export function isNegated(node: Expression, root: Query): boolean {
  const ancestors = ancestorsOf(node, root);
  const end = ancestors.findIndex((ancestor) => ancestor.kind !== "logic");
  const logic = end < 0 ? ancestors : ancestors.slice(0, end);
  return logic.filter((ancestor) => ancestor.kind === "logic" && ancestor.operator === "not").length % 2 === 1;
}

/** Whether the query itself says what to make of a predicate that is neither true nor false. */
export function isUnknownHandled(node: Expression, root: Query): boolean {
  const user = ancestorsOf(node, root).find((ancestor) => ancestor.kind !== "logic");
  if (!user) return false;
  const tests = ["is not true", "is not false", "is unknown", "is null"];
  return (user.kind === "call" && user.name === "coalesce") || isOperator(user, ...tests);
}
