import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { AppError } from "@/lib/errors";
import { type Entries, isClutter, maxEntries, maxUploadBytes } from "./found-skill";

const besideSkillFile = ["SKILL.md", "skill.yaml", "references", "scripts", "assets"];

/**
 * The files under a folder, by paths that begin with its name; or one file. A SKILL.md brings the rest of its skill.
 * Links inside a folder are not followed, so that a downloaded skill cannot send another of the user's files.
 */
export async function readDisk(path: string): Promise<{ root: string; entries: Entries }> {
  const whole = resolve(path);
  const root = dirname(whole);
  const found = await stat(whole).catch(() => undefined);
  if (!found) throw new AppError("not_found", `There is no file or folder at ${path}.`);

  const entries: Entries = new Map();
  let bytes = 0;
  async function addFile(relative: string): Promise<void> {
    bytes += (await stat(join(root, relative))).size;
    if (entries.size >= maxEntries || bytes > maxUploadBytes) {
      throw new AppError("too_large", `${path} holds more than ${maxEntries} files or ${maxUploadBytes / 1e6} MB.`);
    }
    entries.set(relative, await readFile(join(root, relative)));
  }
  async function addFolder(relative: string, only?: string[]): Promise<void> {
    for (const entry of await readdir(join(root, relative), { withFileTypes: true })) {
      if (isClutter(entry.name) || (only && !only.includes(entry.name))) continue;
      const inner = relative === "" ? entry.name : `${relative}/${entry.name}`;
      if (entry.isDirectory()) await addFolder(inner);
      else if (entry.isFile()) await addFile(inner);
    }
  }

  const name = basename(whole);
  const hasSkillFile = await stat(join(root, "SKILL.md")).then(Boolean, () => false);
  if (found.isDirectory()) await addFolder(name);
  else if (hasSkillFile && besideSkillFile.includes(name)) await addFolder("", besideSkillFile);
  else await addFile(name);
  return { root, entries };
}
