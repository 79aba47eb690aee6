import { fillPlaceholders } from "./fill-placeholders";
import { splitFrontMatter } from "./front-matter";
import { errorAt } from "./problems";
import { readYaml } from "./read-yaml";
import type { Path, Problem, Skill, SkillFiles } from "./skill";
import { frontMatterSchema, skillYamlSchema } from "./skill-schema";

/** `lineOf` finds a place in skill.yaml. */
export type ParsedSkill = { skill: Skill; lineOf: (path: Path) => number };

/** Reads a skill's files, without looking up what they name. There is either a skill or at least one problem. */
export function parseSkill(
  name: string,
  files: SkillFiles,
  version = 0,
): { parsed?: ParsedSkill; problems: Problem[] } {
  const unusable = [...conflictMarks(files), ...misnamedFiles(files)];
  if (unusable.length > 0) return { problems: unusable };
  const markdown = splitFrontMatter(files["SKILL.md"] ?? "");
  if (!markdown) {
    const message = "It must begin with front matter: a line of ---, then name and description, then --- again.";
    return { problems: [errorAt("SKILL.md", 1, "SKILL.md" in files ? message : "The file is missing.")] };
  }

  const front = readYaml("SKILL.md", markdown.yaml, frontMatterSchema);
  const yaml = readYaml("skill.yaml", files["skill.yaml"] ?? "", skillYamlSchema);
  const problems = [...front.problems, ...yaml.problems];
  if (front.value && front.value.name !== name) {
    const message = `The name is "${front.value.name}", but must equal the skill's own, "${name}".`;
    problems.push(errorAt("SKILL.md", front.lineOf(["name"]), message));
  }
  if (!front.value || !yaml.value) return { problems };

  const { version: release, config, type, ...said } = yaml.value;
  const instructions = fillPlaceholders(markdown.body, config, markdown.bodyLine);
  problems.push(...instructions.problems);
  if (problems.length > 0) return { problems };

  const skill: Skill = {
    ...said,
    name,
    version,
    release,
    type: type ?? (said.source || Object.keys(said.tables).length > 0 ? "data-analysis" : "custom"),
    description: front.value.description,
    instructions: instructions.text,
    references: Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith("references/"))),
  };
  return { parsed: { skill, lineOf: yaml.lineOf }, problems };
}

function conflictMarks(files: SkillFiles): Problem[] {
  const message = "Two edits collided here. Keep what is right, and delete the three marker lines.";
  return Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => (line === "<<<<<<< yours" ? [errorAt(file, index + 1, message)] : [])),
  );
}

/** Passed over in silence, such a file would take its rules and queries with it. */
function misnamedFiles(files: SkillFiles): Problem[] {
  return Object.keys(files)
    .filter((path) => path !== "skill.yaml" && /^skills?\.ya?ml$/i.test(path))
    .map((path) => errorAt(path, 1, "This file must be named skill.yaml."));
}
