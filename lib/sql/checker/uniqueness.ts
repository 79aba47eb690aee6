import { memoize } from "@/lib/memoize";
import type { Table } from "@/lib/sources/catalog";
import type { Expression, Query, Relation, Select } from "../query";
import { childrenOf, conjunctsOf, queryOf, relationsIn } from "../walk";
import { equalSides, withoutCasts } from "./expressions";
import { identityOf } from "./same-expression";
import { columnOf, columnsIn, isGrouped, predicatesOf } from "./structure";

export type Fixed = {
  /** The relations of which more than one row may still take part. */
  loose: Relation[];
  has(expression: Expression): boolean;
};

/**
 * What keys and equalities fix in a SELECT, once one row is chosen of each given relation and one value of each given
 * expression. Constants and the columns of outer queries are fixed from the start.
 */
export function fixedBy(select: Select, given: { relations?: Relation[]; values?: Expression[] }): Fixed {
  const loose = new Set(relationsIn(select.from).filter((relation) => !given.relations?.includes(relation)));
  const columns = new Map<Relation, Set<number>>();
  const computed = new Set<string>();
  const fix = (value: Expression): void => {
    if (value.kind !== "column") computed.add(identityOf(value));
    else columns.set(value.relation, (columns.get(value.relation) ?? new Set<number>()).add(value.index));
  };
  const has = (expression: Expression): boolean => {
    const isFixed: (node: Expression) => boolean = memoize((node: Expression) => {
      if (node.kind === "column") return !loose.has(node.relation) || !!columns.get(node.relation)?.has(node.index);
      if (node.kind === "subquery") return columnsIn(node).every(isFixed);
      return (computed.size > 0 && computed.has(identityOf(node))) || childrenOf(node).every(isFixed);
    });
    return isFixed(expression);
  };
  given.values?.forEach(fix);

  const equalities = new Set([...predicatesOf(select), ...conjunctsOf(select.having)].flatMap(equalSides));
  for (let before = -1; before !== equalities.size + loose.size;) {
    before = equalities.size + loose.size;
    for (const equality of equalities) {
      if (!has(equality[1])) continue;
      fix(withoutLosslessCast(equality[0]));
      equalities.delete(equality);
    }
    for (const relation of loose) {
      if (isUniqueRelation(relation, [...(columns.get(relation) ?? [])])) loose.delete(relation);
    }
  }
  return { loose: [...loose], has };
}

/** Whether a SELECT has at most one row, or group, for each combination of these values. */
export function isOneRowPer(select: Select, values: Expression[]): boolean {
  const fixed = fixedBy(select, { values });
  return isGrouped(select) ? !select.groupingSets && select.groupBy.every(fixed.has) : fixed.loose.length === 0;
}

/** The declared keys, as positions of columns. */
export function keysOf(table: Table): number[][] {
  return [table.primaryKey, ...table.uniqueKeys]
    .filter((key) => key.length > 0)
    .map((key) => key.map((name) => table.columns.findIndex((column) => column.name === name)));
}

/** The columns that tell a table's rows apart, if it declares a primary key. */
export function primaryKeyOf(relation: Relation): Expression[] | undefined {
  const key = relation.kind === "table" && relation.table.primaryKey.length > 0 ? keysOf(relation.table)[0] : undefined;
  return key?.map((index) => columnOf(relation, index));
}

function isUniqueRelation(relation: Relation, columns: number[]): boolean {
  if (relation.kind === "table") return keysOf(relation.table).some((key) => key.every((at) => columns.includes(at)));
  const query = queryOf(relation);
  if (!query) return false;
  const answers = answersFor(query);
  const question = columns.toSorted().join();
  const answer = answers.get(question) ?? isUniqueQuery(query, columns);
  answers.set(question, answer);
  return answer;
}

const answersFor = memoize((_query: Query) => new Map<string, boolean>());

function isUniqueQuery(query: Query, columns: number[]): boolean {
  if (query.limit?.kind === "literal" && query.limit.value === "1") return true;
  if (query.kind === "values") return query.rows.length === 1;
  if (query.kind === "set") return !query.all && columns.length === query.outputs.length;
  const outputs = query.outputs.map(({ expression }) => expression);
  const values = outputs.filter((_, index) => columns.includes(index));
  const numbered = values.find((value) => value.kind === "call" && value.name === "row_number");
  const partition = numbered?.kind === "call" ? numbered.window?.partitionBy : undefined;
  const key = query.distinct ? outputs : query.distinctOn.length > 0 ? query.distinctOn : partition;
  return key?.every(fixedBy(query, { values }).has) || isOneRowPer(query, values);
}

function withoutLosslessCast(expression: Expression): Expression {
  return expression.kind === "cast" && expression.valueKind === "text" ? withoutCasts(expression) : expression;
}
