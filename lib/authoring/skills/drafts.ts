import type { Actor } from "@/lib/access/actor";
import { record } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { errorsIn } from "@/lib/skills/problems";
import type { SkillFiles } from "@/lib/skills/skill";
import { checkedFiles } from "@/lib/skills/skill-files";
import type { SkillDraft } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type Checked, checkSkill } from "./check-skill";
import { mergeFiles } from "./merge-files";
import { publishSkill } from "./publish-skill";
import { openForEditing } from "./reach";
import type { CheckReport, Draft, Publication, SavedDraft } from "./shapes";
import { tokenCost } from "./token-cost";

export type DraftInput = {
  name: string;
  files: SkillFiles;
  /** That of the draft being replaced, or 0 if there was none. Left out, any draft is replaced. */
  revision?: number;
  /** The published version that the files were made from. Left out, the draft's own, or else the current one. */
  baseVersion?: number;
  /** Checks without running any query, for a save made while typing. */
  quick?: boolean;
  imported?: SkillFiles;
};

export type StoredDraft = Draft & { imported?: SkillFiles };

/** Keeps the files whatever is wrong with them, and says what is. */
export async function saveDraft(input: DraftInput, actor: Actor): Promise<SavedDraft> {
  const { name, revision, imported, quick } = input;
  const files = checkedFiles(input.files);
  const current = (await openForEditing(name, actor))?.skill.version ?? 0;
  const baseVersion = input.baseVersion === undefined ? undefined : Math.min(input.baseVersion, current);
  const key = { userId: actor.id, name };

  const [updated] = await store().skillDraft.updateManyAndReturn({
    where: { ...key, revision },
    data: { files, imported, baseVersion, revision: { increment: 1 } },
  });
  // If the draft was published or discarded in another window, this one's work starts a new draft.
  const [saved] = updated
    ? [updated]
    : await store().skillDraft.createManyAndReturn({
        data: { ...key, files, imported, baseVersion: baseVersion ?? current, revision: (revision ?? 0) + 1 },
        skipDuplicates: true,
      });
  if (!saved) throw changedElsewhere();
  return { ...draftOf(saved), ...reportOf(await checkSkill(name, files, actor, { quick })) };
}

export async function findDraft(name: string, { id: userId }: Pick<Actor, "id">): Promise<StoredDraft | undefined> {
  const row = await store().skillDraft.findUnique({ where: { userId_name: { userId, name } } });
  return row ? { ...draftOf(row), imported: (row.imported as SkillFiles | null) ?? undefined } : undefined;
}

export async function discardDraft(name: string, actor: Actor, revision?: number): Promise<void> {
  await store().skillDraft.deleteMany({ where: { userId: actor.id, name, revision } });
}

export async function publishDraft(
  { name, note, revision }: { name: string; note?: string; revision?: number },
  actor: Actor,
): Promise<Publication> {
  const draft = await requireDraft(name, actor);
  if ((revision ?? draft.revision) !== draft.revision) throw changedElsewhere();
  const publication = await publishSkill({ ...draft, note }, actor);
  await discardDraft(name, actor, draft.revision);
  return publication;
}

/** Brings what others have published into the draft. Where both changed the same lines, both are kept, marked. */
export async function mergeDraft(name: string, actor: Actor): Promise<SavedDraft & { conflicts: number }> {
  const published = await openForEditing(name, actor);
  const { files: ours, baseVersion: version, revision } = await requireDraft(name, actor);
  const base = await store().skillVersion.findUnique({ where: { name_version: { name, version } } });
  const baseVersion = published?.skill.version ?? 0;
  const { files, conflicts } = mergeFiles(ours, (base?.files ?? {}) as SkillFiles, published?.files ?? {}, baseVersion);
  return { ...(await saveDraft({ name, files, revision, baseVersion }, actor)), conflicts };
}

/** For admins: a copy of someone else's draft, such as one that the command line left. Theirs stays. */
export async function copyDraft(name: string, from: string, actor: Actor): Promise<SavedDraft> {
  const owner = await store().user.findUnique({ where: { email: from } });
  const draft = owner && (await findDraft(name, owner));
  if (!draft) throw new AppError("not_found", `${from} has no draft of "${name}".`);
  if (await findDraft(name, actor)) throw new AppError("conflict", "Publish or discard your own draft first.");
  await record({ actor, kind: "admin", details: { action: "skill.copy-draft", subject: name, from } });
  return saveDraft({ ...draft, revision: 0 }, actor);
}

/** What the actor is working on: the files that they sent, else their draft, else the published version. */
export async function workingFiles(name: string, sent: SkillFiles | undefined, actor: Actor): Promise<SkillFiles> {
  const published = await openForEditing(name, actor);
  const files = sent ? checkedFiles(sent) : ((await findDraft(name, actor)) ?? published)?.files;
  if (!files) throw new AppError("not_found", `There is no skill named "${name}".`);
  return files;
}

export function reportOf({ problems, read }: Checked): CheckReport {
  return { ok: errorsIn(problems).length === 0, problems, tokens: read && tokenCost(read.skill) };
}

export function draftOf({ name, files, revision, baseVersion, updatedAt }: SkillDraft): Draft {
  return { name, files: files as SkillFiles, revision, baseVersion, updatedAt: updatedAt.toISOString() };
}

async function requireDraft(name: string, actor: Actor): Promise<StoredDraft> {
  const draft = await findDraft(name, actor);
  if (!draft) throw new AppError("not_found", `You have no draft of "${name}".`);
  return draft;
}

function changedElsewhere(): AppError {
  return new AppError(
    "conflict",
    "Your draft was changed in another window.",
    "Copy what you typed here, then reload.",
  );
}
