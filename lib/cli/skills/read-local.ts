import { join, posix } from "node:path";
import { skillFolderOf } from "@/lib/skills/load/find-skills";
import { type Entries, textOf } from "@/lib/skills/load/found-skill";
import { readDisk } from "@/lib/skills/load/read-disk";
import { entriesOf } from "@/lib/skills/load/zip";
import { loadModule } from "./load-module";

const modulePath = /(?<!\.(d|test|spec))\.m?[jt]s$/;

/**
 * The files at a path of this machine, with each module that defines skills replaced by their folders. A script inside
 * a skill's folder is one of that skill's files, and is never run.
 */
export async function readLocal(path: string): Promise<Entries> {
  const { root, entries } = await readDisk(path);
  const folders = new Set([...entries.keys()].filter((file) => posix.basename(file) === "SKILL.md").map(posix.dirname));
  const read: Entries = new Map();
  for (const [file, bytes] of entries) {
    const isModule = modulePath.test(file) && skillFolderOf(file, folders) === undefined;
    if (isModule && (entries.size === 1 || /\bdefineSkill\s*\(/.test(textOf(bytes) ?? ""))) {
      for (const { name, files } of await loadModule(join(root, file))) {
        for (const [inner, content] of entriesOf(name, files)) read.set(`${file}/${inner}`, content);
      }
    } else read.set(file, bytes);
  }
  return read;
}
