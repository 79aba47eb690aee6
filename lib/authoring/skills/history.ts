import type { Actor } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { Footprint } from "@/lib/skills/published-skills";
import type { SkillFiles } from "@/lib/skills/skill";
import { sameFiles } from "@/lib/skills/skill-files";
import type { SkillVersion } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { checkSkill } from "./check-skill";
import { reachOf, requirePublished } from "./reach";
import { readersOf } from "./readers-of";
import type { Publication, VersionDetail, VersionSummary } from "./shapes";
import { writeVersion } from "./write-version";

/** Newest first, without those that name something outside the editor's role. */
export async function listVersions(name: string, actor: Actor): Promise<VersionSummary[]> {
  await requirePublished(name, actor);
  const reaches = await reachOf(actor);
  const rows = await store().skillVersion.findMany({
    where: { name },
    orderBy: { version: "desc" },
    omit: { files: true, imported: true },
  });
  return rows.filter(({ footprint }) => reaches(footprint as Footprint)).map(summaryOf);
}

/** Without a number, the one that serves. */
export async function findVersion(name: string, version: number | undefined, actor: Actor): Promise<VersionDetail> {
  const row = await openVersion(name, version, actor);
  return { name, ...summaryOf(row), files: row.files as SkillFiles };
}

/**
 * Publishes an earlier version's files as a new version. They checked when they were written, and the way back must
 * stay open in a schema that has changed since: what no longer fits is reported, and does not serve.
 */
export async function rollBack(name: string, to: number, actor: Actor): Promise<Publication> {
  const current = await requirePublished(name, actor);
  const row = await openVersion(name, to, actor);
  const files = row.files as SkillFiles;
  const after = current.skill.version;
  const changed = !sameFiles(files, current.files);
  const earlier = { name, files, footprint: row.footprint as Footprint, imported: (row.imported ?? {}) as SkillFiles };
  const note = `Rolled back to version ${to}`;
  const version = changed ? await writeVersion({ ...earlier, note, after }, "roll-back", actor) : after;
  const { read, problems } = await checkSkill(name, files, actor, { quick: true });
  const description = read?.skill.description ?? "";
  return { name, description, version, changed, enabled: current.enabled, roles: await readersOf(name), problems };
}

export async function setEnabled(name: string, enabled: boolean, actor: Actor): Promise<void> {
  await requirePublished(name, actor);
  const details = { action: enabled ? "skill.enable" : "skill.disable", subject: name };
  await audited({ actor, kind: "admin", details }, () =>
    store().publishedSkill.update({ where: { name }, data: { enabled, changes: { increment: 1 } } }),
  );
}

async function openVersion(name: string, wanted: number | undefined, actor: Actor): Promise<SkillVersion> {
  const { skill } = await requirePublished(name, actor);
  const version = wanted ?? skill.version;
  const row = await store().skillVersion.findUnique({ where: { name_version: { name, version } } });
  if (row && (await reachOf(actor))(row.footprint as Footprint)) return row;
  throw new AppError("not_found", `"${name}" has no version ${version}.`);
}

function summaryOf({ version, author, note, createdAt }: Omit<SkillVersion, "files" | "imported">): VersionSummary {
  return { version, author, note: note ?? undefined, createdAt: createdAt.toISOString() };
}
