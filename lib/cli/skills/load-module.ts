import { AppError, messageOf } from "@/lib/errors";
import { importOperatorModule } from "@/lib/import-operator-module";
import type { SkillDefinition } from "@/lib/skills/define-skill.mjs";
import type { SkillFiles } from "@/lib/skills/skill";
import { isSafePath, skillNameSchema } from "@/lib/skills/skill-files";
import { writeSkill } from "@/lib/skills/write-skill";

const mark = Symbol.for("askwarden.skill-definition");

/** Runs a module of the operator's own, in the command line's process, and gives the skills that it exports. */
export async function loadModule(path: string): Promise<{ name: string; files: SkillFiles }[]> {
  const exported = await importOperatorModule(path).catch((error: unknown) => {
    throw new AppError("invalid", `${path} could not be loaded. ${messageOf(error)}`);
  });
  const definitions = [...new Set(Object.values(exported).flat())].filter(isDefinition);
  if (definitions.length === 0) throw new AppError("invalid", `${path} exports nothing made by defineSkill({...}).`);
  return definitions.map((definition) => ({ name: definition.name, files: filesOf(definition, path) }));
}

function isDefinition(value: unknown): value is SkillDefinition {
  return typeof value === "object" && value !== null && mark in value;
}

function filesOf(definition: SkillDefinition, path: string): SkillFiles {
  const {
    name,
    description,
    license,
    compatibility,
    metadata,
    instructions = "",
    references = {},
    ...yaml
  } = definition;
  const [issue] = skillNameSchema.safeParse(name).error?.issues ?? [];
  if (issue) throw new AppError("invalid", `${path}: the name ${JSON.stringify(name)} ${issue.message}.`);
  const files = writeSkill({ name, description, license, compatibility, metadata }, instructions, yaml);
  for (const [file, text] of Object.entries(references)) {
    if (!isSafePath(file)) throw new AppError("invalid", `${path}: "${file}" is not a plain file name.`);
    files[`references/${file}`] = text;
  }
  return files;
}
