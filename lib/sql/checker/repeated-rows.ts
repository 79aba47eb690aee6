import type { Call, Expression, FromItem, Relation, Select } from "../query";
import { allOf, call, countAll, derived, integer, operator, selectOf } from "./build";
import type { CheckContext } from "./context";
import { resultsOf } from "./expressions";
import { hasRow } from "./probe";
import { columnOf, relationsReadBy } from "./structure";
import { substituteSelect, substitution } from "./substitute";
import { primaryKeyOf } from "./uniqueness";

type Suspicion = {
  select: Select;
  call: Call;
  /** The relations whose rows the aggregate should take in once. */
  measured: Relation[];
  groups: Expression[];
  /** When a repeat changes the aggregate: always, in a group of several rows, or when some repeat more than others. */
  harm: "at all" | "among others" | "unevenly";
};

/** Asks the data whether a join really repeats rows within a group. Undefined if it cannot be asked. */
export async function hasRepeatedRows(suspicion: Suspicion, context: CheckContext): Promise<boolean | undefined> {
  const { select, measured, groups, harm } = suspicion;
  if (measured.some((one) => relationsReadBy(one).length > 0)) return undefined;
  const numbered = new Map(measured.filter((one) => !primaryKeyOf(one)).map((one) => [one, withRowNumber(one)]));
  const identity = measured.flatMap((one) => primaryKeyOf(one) ?? [columnOf(one, one.columns.length)]);
  const swap = (item: FromItem): FromItem =>
    item.kind === "join" ? { ...item, left: swap(item.left), right: swap(item.right) } : (numbered.get(item) ?? item);

  const present = identity.map((column) => operator("is not null", column));
  const perRow = selectOf([countAll, ...groups], {
    from: select.from.map(swap),
    where: allOf([select.where, ...present, ...contributes(suspicion.call)]),
    groupBy: [...groups, ...identity],
  });
  const copy = substitution((column) => ({ ...column, relation: numbered.get(column.relation) ?? column.relation }));
  const rows = derived(substituteSelect(perRow, copy));

  const times = columnOf(rows, 0);
  const having = allOf([
    operator(">", call("max", times), harm === "unevenly" ? call("min", times) : integer(1)),
    harm === "among others" ? operator(">", countAll, integer(1)) : undefined,
  ]);
  return hasRow({ from: [rows], groupBy: groups.map((_, index) => columnOf(rows, index + 1)), having }, context);
}

function withRowNumber(relation: Relation): Relation {
  const number = { ...call("row_number"), window: { partitionBy: [], orderBy: [], frame: [] } };
  const columns = relation.columns.map((_, index) => columnOf(relation, index));
  return derived(selectOf([...columns, number], { from: [relation] }));
}

/** What a row must meet to add anything to the aggregate. */
function contributes({ name, args: [value], filter }: Call): (Expression | undefined)[] {
  if (!value || !resultsOf(value)) return [filter];
  return [filter, name === "sum" ? operator("<>", value, integer(0)) : operator("is not null", value)];
}
