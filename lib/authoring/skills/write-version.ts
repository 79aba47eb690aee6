import type { Actor } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { Footprint } from "@/lib/skills/published-skills";
import type { SkillFiles } from "@/lib/skills/skill";
import { store } from "@/lib/store/store";
import { circleMisfits } from "./requirements";

export type NewVersion = {
  name: string;
  files: SkillFiles;
  footprint: Footprint;
  imported?: SkillFiles;
  note?: string;
  /** The version that it must follow, or 0 for a first one. */
  after: number;
};

/** Adds a version, which serves at once. Returns its number. */
export function writeVersion(next: NewVersion, action: "publish" | "roll-back", actor: Actor): Promise<number> {
  const { name, after, note } = next;
  return audited(
    { actor, kind: "admin", details: { action: `skill.${action}`, subject: name, note, before: { version: after } } },
    () => insert(next, actor),
    (version) => ({ after: { version } }),
  );
}

export function overtaken(name: string, version: number): AppError {
  const hint = "Nothing was lost. Merge that version into yours, then publish.";
  return new AppError("conflict", `Version ${version} of "${name}" was published while you were editing.`, hint);
}

function insert({ name, files, footprint, imported, note, after }: NewVersion, actor: Actor): Promise<number> {
  return store().$transaction(async (tx) => {
    // One writer at a time: two skills published together could otherwise come to require each other.
    await tx.$executeRaw`LOCK TABLE skills IN SHARE ROW EXCLUSIVE MODE`;
    const head = await tx.publishedSkill.findUnique({ where: { name } });
    if ((head?.version ?? 0) !== after) throw overtaken(name, head?.version ?? 0);
    if (footprint.skills.length > 0) {
      const edges = await tx.$queryRaw<{ name: string; required: string[] }[]>`
        SELECT name, footprint -> 'skills' AS required FROM skills JOIN skill_versions USING (name, version)`;
      const [circle] = circleMisfits(name, footprint.skills, new Map(edges.map((edge) => [edge.name, edge.required])));
      if (circle) throw new AppError("invalid", circle.message);
    }

    const version = after + 1;
    await tx.publishedSkill.upsert({
      where: { name },
      create: { name, version },
      update: { version, changes: { increment: 1 } },
    });
    await tx.skillVersion.create({ data: { name, version, files, footprint, imported, note, author: actor.email } });
    return version;
  });
}
