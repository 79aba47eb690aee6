import { readSetting, writeSetting } from "@/lib/store/settings";

/**
 * What became of each part of the demo, by a key such as `role demo-analyst`. A part is "begun" before it is made, so
 * that after a kill it can be told from an admin's own of the same name, which is "taken".
 */
export type Progress = { removed?: boolean; parts: Record<string, "begun" | "made" | "taken"> };

const key = "demo";

export async function readProgress(): Promise<Progress> {
  return (await readSetting<Progress>(key)) ?? { parts: {} };
}

export function writeProgress(progress: Progress): Promise<void> {
  return writeSetting(key, progress);
}

export function isOurs(progress: Progress, part: string): boolean {
  return progress.parts[part] === "begun" || progress.parts[part] === "made";
}
