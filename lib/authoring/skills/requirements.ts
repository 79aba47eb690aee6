import type { Actor } from "@/lib/access/actor";
import { listCollections } from "@/lib/documents/collections";
import type { Misfit } from "@/lib/skills/fit-to-source";
import { publishedSkills } from "@/lib/skills/published-skills";
import type { Skill } from "@/lib/skills/skill";
import { toolNames } from "@/lib/tools/list-tools";
import { mayName, mayUseTool } from "./reach";

/** What an editor may name under `requires`. */
export type Available = Skill["requires"];

const nouns = { skills: "published skill", tools: "tool", collections: "collection" } as const;

export async function availableTo(actor: Actor): Promise<Available> {
  const [skills, tools, collections] = await Promise.all([publishedSkills(), toolNames(), listCollections(actor)]);
  return {
    skills: skills.map(({ skill }) => skill.name).filter((name) => mayName(actor, name)),
    tools: tools.filter((name) => mayUseTool(actor, name)),
    collections: collections.map(({ name }) => name),
  };
}

export function requirementMisfits({ name: own, requires, actions }: Skill, available: Available): Misfit[] {
  const missing = (kind: keyof Available, name: string, path: Misfit["path"]): Misfit[] =>
    available[kind].includes(name) || (kind === "skills" && name === own)
      ? []
      : [{ path, message: `There is no ${nouns[kind]} named "${name}".` }];
  return [
    ...(["skills", "tools", "collections"] as const).flatMap((kind) =>
      requires[kind].flatMap((name, index) => missing(kind, name, ["requires", kind, index])),
    ),
    ...actions.flatMap(({ tool }, index) => (tool ? missing("tools", tool, ["actions", index]) : [])),
  ];
}

/** Only the first step of a circle is named: the others may be skills that the editor may not know of. */
export function circleMisfits(name: string, required: string[], requiredBy: Map<string, string[]>): Misfit[] {
  return required.flatMap((first, index) => {
    const reached = new Set([first]);
    for (const next of reached) for (const further of requiredBy.get(next) ?? []) reached.add(further);
    const message = `Requiring "${first}" would go round in a circle, back to "${name}".`;
    return reached.has(name) ? [{ path: ["requires", "skills", index], message }] : [];
  });
}
