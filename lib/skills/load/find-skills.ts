import { posix } from "node:path";
import { z } from "zod";
import { splitFrontMatter } from "../front-matter";
import { errorAt } from "../problems";
import { readYaml } from "../read-yaml";
import type { SkillFiles } from "../skill";
import { isSafePath, skillFilesSchema, toSkillName } from "../skill-files";
import { frontMatterSchema } from "../skill-schema";
import { type Entries, type FoundSkill, textOf } from "./found-skill";
import { fromDbGptFile, fromExtendedMarkdown } from "./from-db-gpt";

const notText = "This is not UTF-8 text. Save it as UTF-8.";
const anyFrontMatter = z.looseObject({ name: z.string() });

/** Every skill among the files: each folder with a SKILL.md, and outside those each of DB-GPT's files. Nothing is run. */
export function findSkills(entries: Entries): FoundSkill[] {
  const folders = new Map<string, Entries>();
  for (const path of entries.keys())
    if (posix.basename(path) === "SKILL.md") folders.set(posix.dirname(path), new Map());

  const found: FoundSkill[] = [];
  for (const [path, bytes] of entries) {
    const folder = skillFolderOf(path, folders);
    if (folder !== undefined) folders.get(folder)?.set(posix.relative(`/${folder}`, `/${path}`), bytes);
    else found.push(...fromLooseFile(path, bytes, entries.size === 1));
  }
  for (const [folder, contents] of folders) found.push(fromFolder(folder, contents));
  return withoutTwins(found.map(withinLimits).sort((a, b) => a.from.localeCompare(b.from)));
}

/** The nearest folder above the path that holds a SKILL.md. */
export function skillFolderOf(path: string, folders: { has(folder: string): boolean }): string | undefined {
  let folder = path;
  while (folder !== ".") {
    folder = posix.dirname(folder);
    if (folders.has(folder)) return folder;
  }
  return undefined;
}

function fromFolder(from: string, contents: Entries): FoundSkill {
  const files: SkillFiles = {};
  const folderName = from === "." ? undefined : posix.basename(from);
  const found: FoundSkill = { name: folderName ?? "", from, files, problems: [], notes: [] };
  for (const [path, bytes] of contents) {
    const text = isSafePath(path) ? textOf(bytes) : undefined;
    if (text !== undefined) files[path] = text;
    else if (/^(SKILL\.md|skill\.yaml|references\/.*\.(md|txt))$/.test(path))
      found.problems.push(errorAt(path, 1, notText));
    else found.notes.push(`${path} was left out: a skill holds only text files with plain names.`);
  }
  const markdown = splitFrontMatter(files["SKILL.md"] ?? "");
  const front = markdown && readYaml("SKILL.md", markdown.yaml, anyFrontMatter).value;
  if (!markdown || !front || found.problems.length > 0) return found;

  const partial = folderName === undefined && contents.size === 1;
  const hasOtherKeys = Object.keys(front).some((key) => !Object.hasOwn(frontMatterSchema.shape, key));
  if ((hasOtherKeys || front.name.includes("_")) && !("skill.yaml" in files)) {
    const converted = fromExtendedMarkdown("SKILL.md", markdown);
    const notes = [...found.notes, ...converted.notes];
    return {
      ...converted,
      name: converted.name || toSkillName(front.name),
      from,
      partial,
      files: { ...files, ...converted.files },
      notes,
    };
  }
  return { ...found, name: folderName ?? front.name, partial };
}

function fromLooseFile(path: string, bytes: Uint8Array, isAlone: boolean): FoundSkill[] {
  const file = posix.basename(path);
  const refused = (message: string): FoundSkill[] => [
    { name: "", from: path, files: {}, problems: [errorAt(file, 1, message)], notes: [] },
  ];
  if (isAlone && /\.md$/i.test(file)) return [{ ...fromFolder(".", new Map([["SKILL.md", bytes]])), from: path }];
  if (/^skill\.md$/i.test(file)) return refused("This file must be named SKILL.md, in capitals.");
  if (!/\.(json|ya?ml)$/i.test(file)) return [];
  const text = textOf(bytes);
  if (text === undefined) return isAlone ? refused(notText) : [];
  if (/\bmetadata["']?\s*:/.test(text) && (isAlone || /\b(prompt_template|skill_type|required_tools)\b/.test(text))) {
    return [{ ...fromDbGptFile(file, text), from: path, partial: true }];
  }
  if (file === "skill.yaml") return refused("There is no SKILL.md beside it.");
  return isAlone ? refused('This is neither a DB-GPT skill, which has "metadata", nor a dbt manifest.') : [];
}

function withinLimits(found: FoundSkill): FoundSkill {
  const name = found.name || toSkillName(posix.parse(found.from).name);
  const refusals = skillFilesSchema.safeParse(found.files).error?.issues ?? [];
  const problems = refusals.map(({ message }) => errorAt("SKILL.md", 1, `The files were refused: ${message}.`));
  return { ...found, name, problems: [...found.problems, ...problems] };
}

/** Of two skills with one name, the second would silently replace the first. */
function withoutTwins(found: FoundSkill[]): FoundSkill[] {
  const firsts = new Map<string, FoundSkill>();
  for (const skill of found) {
    const first = firsts.get(skill.name);
    if (!first) {
      if (skill.problems.length === 0) firsts.set(skill.name, skill);
      continue;
    }
    first.problems.push(errorAt("SKILL.md", 1, `${skill.from} has the same name, "${skill.name}".`));
    skill.problems.push(errorAt("SKILL.md", 1, `${first.from} has the same name, "${skill.name}".`));
  }
  return found;
}
