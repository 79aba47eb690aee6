import { strToU8, Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
import { AppError, isAppError } from "@/lib/errors";
import { withStrictFrontMatter } from "../front-matter";
import type { SkillFiles } from "../skill";
import { type Entries, isClutter, maxEntries, maxUploadBytes } from "./found-skill";

// Deflate packs at most about 1,000 to 1, so no step gives much more than 16 MB.
const stepBytes = 16_384;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

/** Unpacks in memory. What comes out is counted, since a zip can lie about its sizes. */
export function readZip(zip: Uint8Array): Entries {
  const entries: Entries = new Map();
  let bytes = 0;
  const unzip = new Unzip((file) => {
    const parts = file.name.split(/[\\/]/).filter((part) => part !== ".");
    if ((parts[0] === "" && parts.length > 1) || parts.includes("..")) {
      throw new AppError("invalid", `The zip holds a path that leads outside it: ${JSON.stringify(file.name)}.`);
    }
    if (!parts.at(-1) || parts.some(isClutter)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      bytes += chunk.length;
      if (bytes > maxUploadBytes) throw tooLarge();
      chunks.push(chunk);
      if (isLast) entries.set(parts.filter(Boolean).join("/"), Buffer.concat(chunks));
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  try {
    checkDirectory(zip);
    for (let at = 0; at < zip.length; at += stepBytes) {
      unzip.push(zip.subarray(at, at + stepBytes), at + stepBytes >= zip.length);
    }
  } catch (error) {
    throw isAppError(error)
      ? error
      : new AppError("invalid", "The zip is damaged, encrypted or packed in an unusual way.");
  }
  return entries;
}

export function writeZip(entries: Entries): Uint8Array<ArrayBuffer> {
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}

/** A skill as the Agent Skills specification lays it out: a folder of its name. */
export function entriesOf(name: string, files: SkillFiles): Entries {
  const strict = { ...files, "SKILL.md": withStrictFrontMatter(files["SKILL.md"] ?? "") };
  return new Map(Object.entries(strict).map(([path, text]) => [`${name}/${path}`, strToU8(text)]));
}

/** Refuses at once a zip that is cut short, or owns up to being too large. */
function checkDirectory(zip: Uint8Array): void {
  let [count, bytes] = [0, 0];
  unzipSync(zip, {
    filter({ originalSize }) {
      bytes += originalSize;
      if (++count > maxEntries || bytes > maxUploadBytes) throw tooLarge();
      return false;
    },
  });
}

function tooLarge(): AppError {
  return new AppError("too_large", `The zip holds more than ${maxEntries} files or ${maxUploadBytes / 1e6} MB.`);
}
