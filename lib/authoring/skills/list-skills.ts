import { type Actor, can, systemActor } from "@/lib/access/actor";
import { grantsFor } from "@/lib/sandbox/grants";
import { fitToSource } from "@/lib/skills/fit-to-source";
import { parseSkill } from "@/lib/skills/parse-skill";
import { type Published, publishedSkills } from "@/lib/skills/published-skills";
import type { SkillFiles, SkillType } from "@/lib/skills/skill";
import { skillsFor } from "@/lib/skills/skills-for";
import type { SkillDraft } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { problemsOf } from "./check-skill";
import { draftOf } from "./drafts";
import { mayName, noSuchSkill, openForEditing, reachOf } from "./reach";
import { readersOf } from "./readers-of";
import { availableTo, requirementMisfits } from "./requirements";
import type { OpenSkillSummary, SkillDetail, SkillSummary } from "./shapes";
import { tokenCost } from "./token-cost";
import { noUsage, usageBySkill } from "./usage";

export type SkillFilter = { q?: string; type?: SkillType; tag?: string };

type Summariser = (published: Published, hasDraft: boolean) => Promise<OpenSkillSummary>;

/** The skills that an editor may know of, with their own drafts. An admin sees everyone's new drafts too. */
export async function listSkills(filter: SkillFilter, actor: Actor): Promise<SkillSummary[]> {
  const [published, reaches, summarise, served, drafts] = await Promise.all([
    publishedSkills(),
    reachOf(actor),
    summariser(actor),
    skillsFor(actor),
    store().skillDraft.findMany({
      where: can(actor, "admin") ? {} : { userId: actor.id },
      orderBy: { updatedAt: "asc" },
    }),
  ]);
  const own = drafts.filter(({ userId }) => userId === actor.id);
  const drafted = new Set(own.map(({ name }) => name));
  const unpublished = new Map([...drafts, ...own].map((draft) => [draft.name, draft]));

  const descriptions = new Map(served.map(({ name, description }) => [name, description]));
  const skills: SkillSummary[] = [];
  for (const entry of published) {
    const { name } = entry.skill;
    unpublished.delete(name);
    if (!mayName(actor, name)) continue;
    const description = descriptions.get(name);
    if (reaches(entry.footprint)) skills.push(await summarise(entry, drafted.has(name)));
    else if (description !== undefined) skills.push({ name, description, editable: false });
  }
  for (const draft of unpublished.values()) if (mayName(actor, draft.name)) skills.push(draftSummary(draft, actor));
  return skills.filter((skill) => passes(skill, filter)).sort((a, b) => a.name.localeCompare(b.name));
}

export async function describeSkill(name: string, actor: Actor): Promise<SkillDetail> {
  if (!mayName(actor, name)) throw noSuchSkill(name);
  const published = await openForEditing(name, actor);
  const drafts = await store().skillDraft.findMany({ where: { name }, orderBy: { updatedAt: "desc" } });
  const own = drafts.find(({ userId }) => userId === actor.id);
  const others = published || can(actor, "admin") ? drafts.filter((draft) => draft !== own) : [];
  const shown = own ?? others[0];
  const summarise = published && (await summariser(actor, name));
  const summary = summarise ? await summarise(published, own !== undefined) : shown && draftSummary(shown, actor);
  if (!summary) throw noSuchSkill(name);

  const users = await store().user.findMany({ where: { id: { in: others.map(({ userId }) => userId) } } });
  return {
    ...summary,
    files: published?.files,
    tokens: published && tokenCost(published.skill),
    draft: own && draftOf(own),
    otherDrafts: others.flatMap(({ userId, updatedAt }) => {
      const user = users.find(({ id }) => id === userId);
      return user ? [{ user: user.email, updatedAt: updatedAt.toISOString() }] : [];
    }),
    roles: await readersOf(name),
  };
}

/** Health is worked out when it is asked for, from the catalog of that moment, so it never has to be reset. */
async function summariser(actor: Actor, only?: string): Promise<Summariser> {
  const viewer = can(actor, "admin") ? systemActor : actor;
  const [grants, available, usage] = await Promise.all([grantsFor(viewer), availableTo(viewer), usageBySkill(only)]);
  return async (published, hasDraft) => {
    const { skill, enabled, publishedAt } = published;
    const { name, description, version, release, type, tags } = skill;
    const { grant, misfits } = await fitToSource(skill, grants);
    return {
      name,
      description,
      editable: true,
      state: enabled ? "published" : "disabled",
      version,
      release,
      type,
      tags,
      source: skill.source ?? grant?.source,
      updatedAt: publishedAt,
      hasDraft,
      health: enabled ? problemsOf(published, [...misfits, ...requirementMisfits(skill, available)]) : [],
      usage: usage.get(name) ?? noUsage,
    };
  };
}

function draftSummary({ name, files, updatedAt, userId }: SkillDraft, actor: Actor): OpenSkillSummary {
  const skill = parseSkill(name, files as SkillFiles).parsed?.skill;
  return {
    name,
    description: skill?.description ?? "",
    editable: true,
    state: "draft",
    version: 0,
    release: skill?.release,
    type: skill?.type ?? "custom",
    tags: skill?.tags ?? [],
    source: skill?.source,
    updatedAt: updatedAt.toISOString(),
    hasDraft: userId === actor.id,
    health: [],
    usage: noUsage,
  };
}

function passes(skill: SkillSummary, { q = "", type, tag }: SkillFilter): boolean {
  const tags = skill.editable ? skill.tags : [];
  const text = [skill.name, skill.description, ...tags].join(" ").toLowerCase();
  const words = q.toLowerCase().split(/\s+/);
  const isOfType = type === undefined || (skill.editable && skill.type === type);
  return isOfType && (tag === undefined || tags.includes(tag)) && words.every((word) => text.includes(word));
}
