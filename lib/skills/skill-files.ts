import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { SkillFiles } from "./skill";

export const maxSkillBytes = 2_000_000;
export const maxSkillFiles = 200;
/** Room for a skill's text once JSON has escaped it. */
export const maxSkillBodyBytes = 3 * maxSkillBytes;

export const skillNameSchema = z
  .string()
  .max(64, "may have at most 64 characters")
  .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lower-case letters, digits and single hyphens, such as sales-by-region");

// A path is written to other people's disks on export, whatever their system.
const unsafeInPath = /^\.|[. ]$|[\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d|__proto__)(\.|$)/iu;

export function isSafePath(path: string): boolean {
  return path.length <= 200 && path.split("/").every((part) => part !== "" && !unsafeInPath.test(part));
}

/** Gives the files with Unix line ends and no byte order mark, so that equal text compares equal. */
export const skillFilesSchema = z
  .record(z.string(), z.string())
  .superRefine((files, context) => {
    const refuse = (message: string): void => context.addIssue({ code: "custom", message });
    const paths = Object.keys(files);
    if (paths.length > maxSkillFiles) return refuse(`a skill may have at most ${maxSkillFiles} files`);
    const bytes = Object.values(files).reduce((sum, text) => sum + new TextEncoder().encode(text).length, 0);
    if (bytes > maxSkillBytes) refuse(`a skill may hold at most ${maxSkillBytes / 1e6} MB`);
    for (const path of paths) {
      if (!isSafePath(path)) refuse(`${JSON.stringify(path)} is not a plain path inside the skill's folder`);
      if (/[\0\p{Cs}]/u.test(files[path] ?? "")) refuse(`${path} is not UTF-8 text`);
    }
  })
  .transform(
    (files): SkillFiles =>
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [path, text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")]),
      ),
  );

export function checkedFiles(files: SkillFiles): SkillFiles {
  const checked = skillFilesSchema.safeParse(files);
  if (checked.success) return checked.data;
  throw new AppError("invalid", `The files were refused: ${checked.error.issues[0]?.message}.`);
}

export function sameFiles(a: SkillFiles, b: SkillFiles): boolean {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === b[path]);
}

/** The nearest valid skill name, such as `data-analysis` for `Data_Analysis`. Empty if nothing is left. */
export function toSkillName(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, 64).replace(/-$/, "");
}
