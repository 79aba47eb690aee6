import { diff3Merge } from "node-diff3";
import type { SkillFiles } from "@/lib/skills/skill";
import type { FileChange } from "./shapes";

/** A three-way merge by lines. A file that one side deleted and the other changed is kept. */
export function mergeFiles(
  ours: SkillFiles,
  base: SkillFiles,
  theirs: SkillFiles,
  theirVersion: number,
): { files: SkillFiles; conflicts: number } {
  const files: SkillFiles = {};
  let conflicts = 0;
  for (const path of pathsOf(ours, theirs)) {
    const mine = ours[path];
    const original = base[path];
    const other = theirs[path];
    if (mine === undefined || other === undefined) {
      const text = mine ?? other;
      if (text !== undefined && text !== original) files[path] = text;
      continue;
    }
    const regions = diff3Merge(mine.split("\n"), original?.split("\n") ?? [], other.split("\n"));
    conflicts += regions.filter(({ conflict }) => conflict).length;
    files[path] = regions
      .flatMap(({ ok = [], conflict }) =>
        conflict ? ["<<<<<<< yours", ...conflict.a, "=======", ...conflict.b, `>>>>>>> version ${theirVersion}`] : ok,
      )
      .join("\n");
  }
  return { files, conflicts };
}

export function changesBetween(before: SkillFiles, after: SkillFiles): FileChange[] {
  return pathsOf(before, after)
    .filter((path) => before[path] !== after[path])
    .map((path) => ({ path, before: before[path], after: after[path] }));
}

function pathsOf(a: SkillFiles, b: SkillFiles): string[] {
  return Object.keys({ ...a, ...b }).sort();
}
