import type { Call, Relation, Select } from "../query";
import { nodesIn } from "../walk";
import { words } from "../words";
import { nameWords } from "./name-words";
import { spellRelation } from "./spell";

const filler = words("n no nb num number of count cnt total all");

/** The relations whose rows a count claims to count, going by its alias: `order_count` says orders. */
export function countSubjects(count: Call, select: Select, relations: Relation[]): Relation[] {
  const output = select.outputs.find(({ expression, aliased }) => aliased && nodesIn([expression]).includes(count));
  const alias = nameWords(output?.name ?? "");
  const end = alias.findIndex((word) => ["per", "by", "with", "without", "in", "for"].includes(word));
  const noun = (end < 0 ? alias : alias.slice(0, end)).findLast((word) => !filler.has(word));
  return relations.filter((relation) => noun !== undefined && nameWords(spellRelation(relation)).at(-1) === noun);
}
