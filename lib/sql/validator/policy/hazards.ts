import type { Expression, Query, Relation, Select } from "../../query";
import { childrenOf, conditionsOf, conjunctsOf, joinsIn, nodesIn, relationsIn } from "../../walk";
import { type Context, spend } from "../scope";
import { areComparable, cannotFail, type KindOf } from "./safe-predicate";

/** Where in a statement something that can fail might be evaluated. */
export type Hazards = {
  /** While any table is read. */
  everywhere: boolean;
  /** While one of these is read. */
  relations: Set<Relation>;
  /** On a table's rows once they have been read, before every join is done. */
  afterScan: boolean;
};

export function hazardsOf(context: Context, kindOf: KindOf): Hazards {
  const hazards: Hazards = { everywhere: false, relations: new Set(), afterScan: false };
  const outermost = context.queries.at(-1);
  let hasSubqueryTest = false;

  for (const { select } of context.selects) {
    const relations = relationsIn(select.from);
    const own = new Set(relations);
    const predicates = [...conjunctsOf(select.where), ...joinsIn(select.from).flatMap(conditionsOf)];
    for (const predicate of predicates.filter((candidate) => !cannotFail(candidate, kindOf))) {
      if (isPlainSubqueryTest(predicate, kindOf)) {
        hasSubqueryTest = true;
        continue;
      }
      hazards.afterScan = true;
      // MySQL swaps a column for one that it is equal to, and so moves a predicate to another table.
      const read = context.grant.dialect === "postgres" ? tablesRead(predicate, own) : [];
      if (read.length === 0) hazards.everywhere = true;
      for (const relation of read) hazards.relations.add(relation);
    }
    if (select.having && !waitsForGroups(select.having, own, context)) hazards.everywhere = true;
    if (relations.some((relation) => relation.kind === "function")) hazards.afterScan = true;
    if (computesEarly(select, select === outermost)) hazards.afterScan = true;
  }
  if (context.queries.some((query) => query !== outermost && mayFailAnywhere(query))) hazards.afterScan = true;
  // A subquery in a predicate runs while its table is read, and with it whatever could fail inside it.
  if (hasSubqueryTest && hazards.afterScan) hazards.everywhere = true;
  return hazards;
}

/** EXISTS, or a column IN a subquery's column. The subquery's own clauses are judged with the rest. */
function isPlainSubqueryTest(node: Expression, kindOf: KindOf): boolean {
  if (node.kind === "logic")
    return node.operands.every((part) => cannotFail(part, kindOf) || isPlainSubqueryTest(part, kindOf));
  if (node.kind === "subquery") return node.use === "exists";
  if (node.kind !== "quantified" || node.set.kind !== "subquery" || !["=", "<>"].includes(node.operator)) return false;
  const { query } = node.set;
  const [output] = query.outputs;
  return (
    query.kind === "select" &&
    output?.expression.kind === "column" &&
    areComparable(node.operand, output.expression, kindOf)
  );
}

/** The stored tables of its own FROM that a predicate reads, or none if it reads anything else. */
function tablesRead(predicate: Expression, own: Set<Relation>): Relation[] {
  const nodes = nodesIn([predicate]);
  if (nodes.some((node) => node.kind === "subquery")) return [];
  const read = nodes.flatMap((node) => (node.kind === "column" ? [node.relation] : []));
  const relations = [...new Set(read)];
  // From an OR over two tables the planner derives a predicate for each, so every table named is exposed.
  return relations.every((relation) => relation.kind === "table" && own.has(relation)) ? relations : [];
}

/** A part of HAVING that needs no aggregate is moved into WHERE. */
function waitsForGroups(node: Expression, own: Set<Relation>, context: Context): boolean {
  if (node.kind === "logic") return node.operands.every((operand) => waitsForGroups(operand, own, context));
  const nodes = nodesIn([node]);
  spend(context, nodes.length);
  const isLocal = nodes.every((part) => part.kind !== "subquery" && (part.kind !== "column" || own.has(part.relation)));
  return isLocal && nodes.some(isAggregate) && !hasBareColumn(node);
}

/** The planner may compute a sort or group key, or a subquery's output, as soon as it has the columns for it. */
function computesEarly(select: Select, isOutermost: boolean): boolean {
  const outputs = select.outputs.map((output) => output.expression);
  const sorted = select.orderBy.map((key) => key.expression);
  const keys = [...select.groupBy, ...select.distinctOn, ...sorted];
  if (!isOutermost) return select.having !== undefined || [...outputs, ...keys].some((node) => !isPlain(node));
  const calls = nodesIn([...outputs, ...sorted, ...conjunctsOf(select.having)]).filter((node) => node.kind === "call");
  const sortedCalls = calls.filter((call) => call.window || call.distinct || call.orderBy.length > 0);
  const early = [...keys, ...(select.distinct ? outputs : []), ...sortedCalls.flatMap(childrenOf)];
  return early.some((node) => !isPlain(node) && hasBareColumn(node));
}

function mayFailAnywhere(query: Query): boolean {
  const bounds = [query.limit, query.offset].filter((bound) => bound !== undefined);
  return query.kind !== "select" || bounds.some((bound) => bound.kind !== "literal" || !/^\d{1,9}$/.test(bound.value));
}

function isPlain(node: Expression): boolean {
  return node.kind === "column" || node.kind === "literal";
}

function isAggregate(node: Expression): boolean {
  return node.kind === "call" && node.aggregate && !node.window;
}

function hasBareColumn(root: Expression): boolean {
  const found = new Set([root]);
  for (const node of found) {
    if (node.kind === "column" || node.kind === "subquery") return true;
    for (const child of isAggregate(node) ? [] : childrenOf(node)) found.add(child);
  }
  return false;
}
