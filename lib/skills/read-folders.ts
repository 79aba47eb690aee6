import { findSkills } from "./load/find-skills";
import { readDisk } from "./load/read-disk";
import { problemsError } from "./problems";
import type { SkillFiles } from "./skill";

/** The skills under a folder of the server's own disk, at any depth. */
export async function readSkillFolders(path: string): Promise<{ name: string; files: SkillFiles }[]> {
  return findSkills((await readDisk(path)).entries).map(({ name, from, files, problems }) => {
    if (problems.length > 0) throw problemsError(problems, `The skill is at ${from}.`);
    return { name, files };
  });
}
