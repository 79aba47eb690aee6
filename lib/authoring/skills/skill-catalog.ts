import type { Actor } from "@/lib/access/actor";
import { grantsFor } from "@/lib/sandbox/grants";
import { availableTo } from "./requirements";
import type { SkillCatalog } from "./shapes";

/** What the editor's role lets them name in a skill, for completion and the table picker. */
export async function skillCatalog(source: string | undefined, actor: Actor): Promise<SkillCatalog> {
  const [grants, available] = await Promise.all([grantsFor(actor), availableTo(actor)]);
  const granted = [...(grants.find((grant) => grant.source === source)?.tables ?? [])];
  return {
    ...available,
    sources: grants.map((grant) => ({ name: grant.source, dialect: grant.dialect })),
    tables: granted
      .filter(([, { table }]) => !table.isPartition)
      .map(([key, { table }]) => ({
        key,
        schema: table.schema,
        name: table.name,
        kind: table.kind,
        comment: table.comment,
        columns: table.columns.map(({ name, type, comment }) => ({ name, type, comment })),
      })),
  };
}
