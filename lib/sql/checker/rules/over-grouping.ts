import type { Call, ColumnReference, Query, Select } from "../../query";
import { nodesIn, relationsIn } from "../../walk";
import type { CheckContext } from "../context";
import { equalSides } from "../expressions";
import { type Problem, warning } from "../rule";
import { isSameExpression } from "../same-expression";
import { spell } from "../spell";
import { armsOf, columnsIn, predicatesOf } from "../structure";
import { fixedBy } from "../uniqueness";

/**
 * Grouped by the very column that it adds up, an aggregate gives parts of a total under one name. Inside another
 * query, the parts may be wanted.
 */
export function overGrouping(query: Query, context: CheckContext): Problem[] {
  const selects = armsOf(query).filter((arm) => arm.kind === "select");
  return selects.flatMap((select) =>
    nodesIn(select.outputs.map(({ expression }) => expression)).flatMap((call) => {
      if (call.kind !== "call") return [];
      const [column] = call.args;
      if (column?.kind !== "column" || !splits(call, column, select)) return [];
      const [name, aggregate] = [spell(column, context), spell(call, context)];
      return warning(`Grouping by ${name} splits ${aggregate} into one row for each value. Take it out of GROUP BY.`);
    }),
  );
}

function splits(call: Call, column: ColumnReference, select: Select): boolean {
  const isIt = (other: ColumnReference): boolean => isSameExpression(other, column);
  const isGroupKey = select.groupBy.some((key) => key.kind === "column" && isIt(key));
  if (!isGroupKey || call.window || select.groupingSets || !["count", "sum", "avg"].includes(call.name)) return false;
  const shown = select.outputs
    .filter(({ expression }) => !nodesIn([expression]).some((node) => node.kind === "call" && node.aggregate))
    .flatMap(({ expression }) => columnsIn(expression));
  // A key tells apart the rows that are shown of its own table, or of the one that it points to.
  const isJoined = relationsIn(select.from).length > 1;
  const isKeyOfShown = call.name === "count" && isJoined && shown.some(({ relation }) => relation === column.relation);
  const isJoinedOn = predicatesOf(select).flatMap(equalSides).flat().flatMap(columnsIn).some(isIt);
  const others = select.groupBy.filter((key) => !isSameExpression(key, column));
  const addsGroups = !fixedBy(select, { values: others }).has(column);
  return shown.length > 0 && !shown.some(isIt) && !isKeyOfShown && !isJoinedOn && addsGroups;
}
