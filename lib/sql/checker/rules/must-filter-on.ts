import { tableKey } from "@/lib/sources/catalog";
import type { ColumnReference, Expression, Query, TableRelation } from "../../query";
import { nodesIn, relationsIn } from "../../walk";
import type { CheckContext } from "../context";
import { isOperator } from "../expressions";
import { error, type Problem } from "../rule";
import { spellColumn } from "../spell";
import { definitionsOf, expressionsIn, outputsAt, predicatesOf, selectsIn } from "../structure";

/** A skill can require that every read of a table decides which values of a column count. */
export function mustFilterOn(query: Query, context: CheckContext): Problem[] {
  if (context.mustFilterOn.length === 0) return [];
  const tables = selectsIn(query).flatMap(({ from }) => relationsIn(from).filter((one) => one.kind === "table"));
  const decided = storedColumnsBehind(decidingExpressions(query));
  return context.mustFilterOn.flatMap(({ table, column, because }) => {
    const grant = context.grant.tables.get(table);
    const index = grant?.table.columns.findIndex(({ name }) => name === column) ?? -1;
    if (!grant || index < 0 || Object.hasOwn(grant.masks, column)) return [];
    const isDecided = (relation: TableRelation): boolean =>
      decided.some((it) => it.relation === relation && it.index === index);
    return tables
      .filter((relation) => tableKey(relation.table) === table && !isDecided(relation))
      .map((relation) => {
        const name = spellColumn(relation, column, context.grant.dialect);
        const reason = because ? ` (${because.replace(/[.。]$/, "")})` : "";
        return error(
          `A query on ${relation.table.name} must filter on ${name}${reason}. Add a condition on it, or group by it.`,
        );
      });
  });
}

/** Conditions and groupings choose by a column, and a result that shows it leaves the choice to its reader. */
function decidingExpressions(query: Query): Expression[] {
  const selects = selectsIn(query);
  const conditions = expressionsIn(query).flatMap((node) => {
    if (node.kind === "case") return [node.operand, ...node.branches.map(({ when }) => when)];
    return node.kind === "call" ? [node.filter, node.name === "if" ? node.args[0] : undefined] : [];
  });
  return [
    ...selects.flatMap(predicatesOf).filter((test) => !isVacuous(test)),
    ...selects.flatMap(({ groupBy, having }) => [...groupBy, having]),
    ...conditions,
    ...query.outputs.flatMap((_, index) => outputsAt(query, index)).filter(({ kind }) => kind === "column"),
  ].filter((expression) => expression !== undefined);
}

function isVacuous(test: Expression): boolean {
  const [operand] = isOperator(test, "is not null") ? test.operands : [];
  return operand?.kind === "column" && operand.origin?.column.nullable === false;
}

function storedColumnsBehind(expressions: Expression[]): ColumnReference[] {
  const found = new Set(nodesIn(expressions));
  for (const node of found) {
    for (const part of node.kind === "column" ? nodesIn(definitionsOf(node)) : []) found.add(part);
  }
  return [...found].filter((node) => node.kind === "column");
}
