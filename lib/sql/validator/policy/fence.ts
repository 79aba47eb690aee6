import { isFiltered } from "@/lib/access/grant";
import type { Expression, FromItem, Relation, Select } from "../../query";
import { conditionsOf, conjunctsOf, nodesIn } from "../../walk";
import { type Context, spend, type TableUse } from "../scope";
import { hazardsOf } from "./hazards";
import { cannotFail, type KindOf } from "./safe-predicate";

/** `copies` are the query's own predicates that may run inside the fence, where they can use an index. */
export type Fence = { copies: Expression[] };

/**
 * The database may test a row against the query's predicates before the policy's, and a failure would then tell of a
 * filtered row. A fence forbids that, at the price of every index, so only the tables that need one get one.
 */
export function planFences(context: Context): Map<TableUse, Fence> {
  const uses = new Map<Relation, TableUse>(context.uses.map((use) => [use.relation, use]));
  const kindOf: KindOf = ({ origin }) => {
    const masks = origin && uses.get(origin.relation)?.grant.masks;
    return masks && !Object.hasOwn(masks, origin.column.name) ? origin.column.kind : undefined;
  };
  const hazards = hazardsOf(context, kindOf);
  const fences = new Map<TableUse, Fence>();
  for (const use of context.uses.filter(({ grant }) => isFiltered(grant))) {
    const isExposed =
      hazards.everywhere || hazards.relations.has(use.relation) || (hazards.afterScan && !isFilteredInScan(use));
    if (isExposed) fences.set(use, { copies: [] });
  }
  // On PostgreSQL a copy would meet the enum itself, and fail for a text that is not one of its labels.
  const copiedKindOf: KindOf = (column) =>
    context.grant.dialect === "postgres" && kindOf(column) === "enum" ? undefined : kindOf(column);
  for (const { select } of fences.size > 0 ? context.selects : []) {
    offerPredicates(select, context, copiedKindOf, (relation, predicate) => {
      const use = uses.get(relation);
      if (use) fences.get(use)?.copies.push(predicate);
    });
  }
  return fences;
}

/** Whether a filtered row is dropped as it is read. A followed table, or a view, may first be joined to others. */
function isFilteredInScan({ grant }: TableUse): boolean {
  return !grant.follows && grant.table.kind !== "view" && grant.table.kind !== "foreign";
}

type Candidate = { predicate: Expression; relation: Relation };

/** Finds the predicates that read one relation and give the same result if they are also applied to it beforehand. */
function offerPredicates(
  select: Select,
  context: Context,
  kindOf: KindOf,
  offer: (relation: Relation, predicate: Expression) => void,
): void {
  const candidatesIn = (predicates: Expression[]): Candidate[] =>
    predicates.flatMap((predicate) => {
      if (!cannotFail(predicate, kindOf)) return [];
      const [relation, another] = new Set(
        nodesIn([predicate]).flatMap((node) => (node.kind === "column" ? [node.relation] : [])),
      );
      return relation && !another ? [{ predicate, relation }] : [];
    });

  const descend = (item: FromItem, above: Candidate[]): void => {
    spend(context, above.length);
    if (item.kind !== "join") {
      for (const { relation, predicate } of above) if (relation === item) offer(relation, predicate);
      return;
    }
    const own = candidatesIn(conditionsOf(item));
    const keepsLeft = item.type === "left" || item.type === "full";
    const keepsRight = item.type === "right" || item.type === "full";
    // A row removed from an optional side comes back as NULLs, which the predicate above must reject again.
    const strict = above.filter(({ predicate }) => rejectsNulls(predicate));
    descend(item.left, [...(keepsRight ? strict : above), ...(keepsLeft ? [] : own)]);
    descend(item.right, [...(keepsLeft ? strict : above), ...(keepsRight ? [] : own)]);
  };
  const candidates = candidatesIn(conjunctsOf(select.where));
  for (const item of select.from) descend(item, candidates);
}

function rejectsNulls(predicate: Expression): boolean {
  if (predicate.kind === "operator") return predicate.operator !== "is null";
  return predicate.kind === "in" || predicate.kind === "between";
}
