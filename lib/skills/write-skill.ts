import { stringify } from "yaml";
import type { SkillFiles } from "./skill";

type Fields = Record<string, unknown>;

export const yamlStyle = { lineWidth: 0, flowCollectionPadding: false, aliasDuplicateObjects: false };

/** A skill's two files. Keys with nothing in them are left out, and skill.yaml too if it would be empty. */
export function writeSkill(frontMatter: Fields, instructions: string, yaml: Fields): SkillFiles {
  const said = filled(yaml);
  return {
    "SKILL.md": `---\n${stringify(filled(frontMatter), yamlStyle)}---\n${instructions.trim()}\n`,
    ...(Object.keys(said).length > 0 && { "skill.yaml": stringify(said, yamlStyle) }),
  };
}

/** Cut to the specification's limit, if it is over it. */
export function asDescription(text: string): string {
  return text.length <= 1024 ? text : `${text.slice(0, 1023).replace(/\p{Cs}$/u, "")}…`;
}

export function filled(fields: Fields): Fields {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || value === null || value === "" || (typeof value === "object" && !Object.keys(value).length);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}
