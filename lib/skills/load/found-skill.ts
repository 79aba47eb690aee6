import type { Problem, SkillFiles } from "../skill";

/** Files by their path, with `/` between its parts, from a folder, a zip or a single upload. */
export type Entries = Map<string, Uint8Array>;

export const maxEntries = 10_000;
export const maxUploadBytes = 100_000_000;

export type FoundSkill = {
  name: string;
  /** The file or folder that it came from. */
  from: string;
  /** Empty if it could not be read. */
  files: SkillFiles;
  problems: Problem[];
  notes: string[];
  /** It was written for another product, so it may need things that are missing here. */
  converted?: boolean;
  /** It came as one file, not as a whole folder. */
  partial?: boolean;
};

/** What tools leave behind in a folder. */
export function isClutter(part: string): boolean {
  return part.startsWith(".") || ["node_modules", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].includes(part);
}

/** Undefined if the bytes are not UTF-8 text. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0)
      ? undefined
      : new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}
