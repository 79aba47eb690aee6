import type { Node, SelectStmt } from "libpg-query";
import type { ColumnReference, Relation } from "../../query";
import { quoteName } from "../../quote";
import { namesOf, replaceNode } from "./names";
import { parseSelect } from "./parse";
import { starColumns, writtenNodes } from "./written-nodes";

/** Has each of these columns, which is the same throughout its group, read through an aggregate. */
export function takeFromGroup(
  select: SelectStmt,
  references: Set<ColumnReference>,
  nameOf: (relation: Relation) => string,
): void {
  for (const reference of references) {
    const node = writtenNodes.get(reference);
    if (!node || !("ColumnRef" in node)) continue;
    const [target] = targetsOf([aggregated(reference, namesOf(node.ColumnRef.fields))]);
    if (target && "ResTarget" in target && target.ResTarget.val) replaceNode(node, target.ResTarget.val);
  }
  select.targetList = select.targetList?.flatMap((target) => {
    const columns = ("ResTarget" in target && starColumns.get(target.ResTarget)) || [];
    if (!columns.every((column) => column.kind === "column")) return target;
    if (!columns.some((column) => references.has(column))) return target;
    return targetsOf(
      columns.map((column) => {
        const path = [nameOf(column.relation), column.name];
        return references.has(column) ? aggregated(column, path) : quoted(path);
      }),
    );
  });
}

/** The aggregate belongs to the query around the subquery, which is there to keep the column's name. */
function aggregated({ name, origin }: ColumnReference, path: string[]): string {
  return `(SELECT pg_catalog.min(${quoted(path)}::text)::${origin?.column.type} AS ${quoted([name])})`;
}

function quoted(path: string[]): string {
  return path.map((name) => quoteName(name, "postgres")).join(".");
}

function targetsOf(outputs: string[]): Node[] {
  return parseSelect(`SELECT ${outputs.join(", ")}`).targetList ?? [];
}
