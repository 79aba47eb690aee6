import type { SourceGrant } from "@/lib/access/grant";
import type { Relation, TableRelation } from "../query";
import { keysBetween } from "./foreign-keys";
import { spellColumn } from "./spell";

/** The condition that joins one of these relations to one of those on a foreign key, if there is one. */
export function foreignKeyCondition(these: Relation[], those: Relation[], grant: SourceGrant): string | undefined {
  const conditions = (child: TableRelation, parent: TableRelation): string[] =>
    keysBetween(child.table, parent.table, grant).map(({ columns, references }) => {
      const name = (relation: Relation, column = ""): string => spellColumn(relation, column, grant.dialect);
      return columns.map((column, at) => `${name(child, column)} = ${name(parent, references[at])}`).join(" AND ");
    });
  const tables = (relations: Relation[]): TableRelation[] => relations.filter((relation) => relation.kind === "table");
  return tables(these)
    .flatMap((one) => tables(those).flatMap((other) => [...conditions(one, other), ...conditions(other, one)]))
    .at(0);
}
