import type { Actor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { findSkills } from "@/lib/skills/load/find-skills";
import { type FoundSkill, textOf } from "@/lib/skills/load/found-skill";
import { isDbtManifest, readDbtManifest } from "@/lib/skills/load/from-dbt";
import { laidOver } from "@/lib/skills/load/laid-over";
import { isZip, readZip } from "@/lib/skills/load/zip";
import { parseSkill } from "@/lib/skills/parse-skill";
import { errorsIn } from "@/lib/skills/problems";
import { sameFiles, skillNameSchema } from "@/lib/skills/skill-files";
import { checkSkill } from "./check-skill";
import { findDraft, saveDraft } from "./drafts";
import { type DbtOptions, importDbt } from "./import-dbt";
import { type Ending, orRefused } from "./import-ending";
import { publishSkill } from "./publish-skill";
import { openForEditing } from "./reach";
import { readersOf } from "./readers-of";
import { availableTo, requirementMisfits } from "./requirements";
import type { Imported } from "./shapes";

export type ImportOptions = DbtOptions & {
  filename: string;
  /** Publishes nothing: every skill becomes a draft. */
  draft: boolean;
  /** Lets a skill that comes in as a draft replace the editor's own. */
  replaceDrafts: boolean;
  note?: string;
};

const mostSkills = 1000;

/** Takes in a zip, a SKILL.md, one of DB-GPT's files or a dbt manifest. One skill's fault does not stop the others. */
export async function importSkills(upload: Uint8Array, options: ImportOptions, actor: Actor): Promise<Imported[]> {
  const name = options.filename.split(/[\\/]/).findLast(Boolean) ?? "upload";
  const json = /\.json$/i.test(name) ? textOf(upload) : undefined;
  if (json && isDbtManifest(json)) return importDbt(readDbtManifest(json), options, actor);

  const found = findSkills(isZip(upload) ? readZip(upload) : new Map([[name, upload]]));
  if (found.length === 0) {
    const hint =
      "A skill is a folder with a SKILL.md. A module is run by `askwarden skills push`, never by the server.";
    throw new AppError("invalid", `There is no skill in ${name}.`, hint);
  }
  if (found.length > mostSkills) {
    throw new AppError("too_large", `At most ${mostSkills} skills can be imported at once.`);
  }

  const results: Imported[] = [];
  for (const skill of requiredFirst(found)) {
    const alongside = results.filter(({ outcome }) => outcome === "published").map((result) => result.name);
    const result = await orRefused(importOne(skill, alongside, options, actor));
    results.push({ name: skill.name, from: skill.from, ...result, notes: skill.notes });
  }
  return results;
}

async function importOne(
  found: FoundSkill,
  alongside: string[],
  options: ImportOptions,
  actor: Actor,
): Promise<Ending> {
  const { name } = found;
  if (found.problems.length > 0) return { outcome: "refused", problems: found.problems };
  if (!skillNameSchema.safeParse(name).success) {
    return { outcome: "refused", problems: parseSkill(name, found.files).problems };
  }
  const current = await openForEditing(name, actor);
  const files = laidOver(current?.files, found);
  const isUnchanged = current !== undefined && sameFiles(current.files, files);
  const { problems, read } = await checkSkill(name, files, actor, { alongside, quick: isUnchanged && !options.dryRun });
  const errors = errorsIn(problems).length;

  if (errors === 0 && isUnchanged) return { outcome: "unchanged", version: current.skill.version, problems };
  if (errors === 0 && !options.draft) {
    const published = options.dryRun ? undefined : await publishSkill({ name, files, note: options.note }, actor);
    return { outcome: "published", version: published?.version, problems, roles: await readersOf(name) };
  }
  const lacking = read ? requirementMisfits(read.skill, await availableTo(actor)) : [];
  const lacksOnlyTools = errors === lacking.filter(({ path }) => path[0] === "actions" || path[1] === "tools").length;
  if (!options.draft && !found.converted && !lacksOnlyTools) return { outcome: "refused", problems };

  const draft = await findDraft(name, actor);
  if (draft && !sameFiles(draft.files, files) && !options.replaceDrafts) {
    const message = `You have a draft of "${name}" that this would replace. Publish or discard it first.`;
    throw new AppError("conflict", message);
  }
  if (!options.dryRun) await saveDraft({ name, files, revision: draft?.revision ?? 0 }, actor);
  return { outcome: "draft", problems };
}

function requiredFirst(found: FoundSkill[]): FoundSkill[] {
  const byName = new Map(found.map((skill) => [skill.name, skill]));
  const entered = new Set<FoundSkill>();
  function withItsOwn(skill: FoundSkill | undefined): FoundSkill[] {
    if (!skill || entered.has(skill)) return [];
    entered.add(skill);
    const required = parseSkill(skill.name, skill.files).parsed?.skill.requires.skills ?? [];
    return [...required.flatMap((name) => withItsOwn(byName.get(name))), skill];
  }
  return found.flatMap(withItsOwn);
}
