import type { SourceGrant } from "@/lib/access/grant";
import type { ForeignKey } from "@/lib/sources/catalog";
import type { Expression, Join, Query, Relation, Select } from "../../query";
import { joinsIn, nodesIn, relationsIn } from "../../walk";
import type { RuleContext } from "../budget";
import { operator } from "../build";
import { flatten } from "../flatten";
import { areRelated, keysBetween } from "../foreign-keys";
import { foreignKeyCondition } from "../join-advice";
import { type ColumnPair, equalColumnsIn, isStored, keysHeldBy, type StoredColumn } from "../key-columns";
import { nameWords } from "../name-words";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";
import { expressionsIn, predicatesOf, selectsIn } from "../structure";
import { fixedBy } from "../uniqueness";

/** A join that matches the keys of different things, or passes over the foreign key between its tables. */
export function wrongJoinKey(query: Query, context: RuleContext): Problem[] {
  const selects = selectsIn(query);
  const tests = [...nodesIn(selects.flatMap(predicatesOf)), ...expressionsIn(query).flatMap(membershipTest)];
  const mixedUp = equalColumnsIn(tests)
    .filter((pair, index) => index % 2 === 0 && identifyDifferentThings(pair, context.grant))
    .map((pair) => mixedUpKeys(pair, context));
  if (mixedUp.length > 0) return mixedUp;
  return selects.flatMap((select) => [
    ...offKeyJoin(select, context),
    ...joinsIn(select.from).flatMap((join) => overreachingNatural(join, context.grant)),
  ]);
}

/** `x IN (SELECT y ...)` joins x to y. */
function membershipTest(node: Expression): Expression[] {
  if (node.kind !== "quantified" || node.set.kind !== "subquery" || !["=", "<>"].includes(node.operator)) return [];
  return node.set.query.outputs.slice(0, 1).map(({ expression }) => operator("=", node.operand, expression));
}

function identifyDifferentThings([one, other]: ColumnPair, grant: SourceGrant): boolean {
  const [ones, others] = [keysHeldBy(one, grant), keysHeldBy(other, grant)];
  const [root, otherRoot] = [ones.at(-1), others.at(-1)];
  if (!root || !otherRoot || ones.some((key) => others.some(({ id }) => id === key.id))) return false;
  if (areRelated(root.table, otherRoot.table, grant)) return true;
  // Tables often share a key without declaring it: users and user_profiles, or any two keyed by `country_code`.
  const isFamily = nameWords(root.table.name)[0] === nameWords(otherRoot.table.name)[0];
  const isSharedName = root.column === otherRoot.column && root.column.toLowerCase() !== "id";
  const isNamedAlike =
    one.origin.column.name === other.origin.column.name && one.origin.column.name.toLowerCase() !== "id";
  return !isFamily && !isSharedName && !isNamedAlike;
}

function mixedUpKeys([one, other]: ColumnPair, context: RuleContext): Problem {
  const { grant } = context;
  const [first, second] = [one, other].map((column) => keysHeldBy(column, grant).at(-1)?.table.name);
  const [left, right] = [one.origin.relation, other.origin.relation];
  const join = left === right ? undefined : foreignKeyCondition([left], [right], grant);
  const fix = join
    ? `The foreign key is ${join}.`
    : "Match columns that identify the same thing, through a linking table if need be.";
  return warning(
    `${spell(operator("=", one, other), context)} matches a key of ${first} with a key of ${second}. ${fix}`,
  );
}

/** Two tables with a foreign key between them, joined on something else or on a part of it. */
function offKeyJoin(written: Select, context: RuleContext): Problem[] {
  const select = flatten(written);
  const relations = relationsIn(select.from);
  const pairs = equalColumnsIn(nodesIn(predicatesOf(select))).filter((pair) =>
    pair.every(({ relation }) => relation.kind === "table" && relations.includes(relation)),
  );
  for (const [one, other] of pairs) {
    const [child, parent] = [one.origin.relation, other.origin.relation];
    const keys = child === parent ? [] : keysBetween(child.table, parent.table, context.grant);
    if (keys.length === 0 || !context.hasTime()) continue;
    const between = pairs.filter(([from, to]) => from.relation === child && to.relation === parent);
    const isOff =
      child.table === parent.table
        ? joinsRowToItself(between, relationsIn(written.from))
        : isOffKey([one, other], between, keys, select, context.grant);
    if (!isOff) continue;
    const join = foreignKeyCondition([child], [parent], context.grant);
    const condition = spell(operator("=", one, other), context);
    return [warning(`${condition} is not the foreign key between these tables. Join on ${join}.`)];
  }
  return [];
}

/** A subquery that picks some of a table's rows may be joined back on the key; the table itself, never to any end. */
function joinsRowToItself(pairs: ColumnPair[], written: Relation[]): boolean {
  const isOwnKey = ({ origin }: StoredColumn): boolean =>
    origin.column.name === origin.relation.table.primaryKey.join();
  return pairs.flat().every((column) => written.includes(column.relation) && isOwnKey(column));
}

function isOffKey(
  [from, to]: ColumnPair,
  pairs: ColumnPair[],
  keys: ForeignKey[],
  select: Select,
  grant: SourceGrant,
): boolean {
  const names = pairs.map((pair) => pair.map((column) => column.origin.column.name));
  const partsFollowed = keys.map(({ columns, references }) =>
    columns.map((column, at) => names.some(([own, theirs]) => own === column && theirs === references[at])),
  );
  if (partsFollowed.some((parts) => parts.every(Boolean))) return false;
  const findsOneParent = !fixedBy(select, { relations: [from.relation] }).loose.includes(to.relation);
  if (partsFollowed.flat().includes(true)) return !findsOneParent && to.origin.relation.table.primaryKey.length > 0;
  if (pairs.some((pair) => pair.every((column) => keysHeldBy(column, grant).length > 0))) return false;
  // A second link between the tables, or one the other way, may simply not be declared.
  const findsOneChild = !fixedBy(select, { relations: [to.relation] }).loose.includes(from.relation);
  const looksLikeLink = names.some(([own = "", theirs]) => own === theirs || /(id|key|code|no|by)$/i.test(own));
  return findsOneParent ? !looksLikeLink : !findsOneChild;
}

function overreachingNatural({ natural, using }: Join, grant: SourceGrant): Problem[] {
  const keys = using.filter(({ left }) => isStored(left) && keysHeldBy(left, grant).length > 0).map(({ name }) => name);
  const others = using.map(({ name }) => name).filter((name) => !keys.includes(name));
  if (!natural || keys.length === 0 || others.length === 0) return [];
  return [warning(`NATURAL JOIN also matches on ${others.join(", ")}. Write JOIN … USING (${keys.join(", ")}).`)];
}
