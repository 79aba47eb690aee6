import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { AppError } from "@/lib/errors";
import { textOf } from "@/lib/skills/load/found-skill";
import { readZip } from "@/lib/skills/load/zip";
import { queryOf, requestApi } from "../client";
import { print, printJson } from "../output";
import { publishedSkills } from "./list-skills";

type Options = { out: string; at?: string; force?: boolean; json?: boolean };

/** Writes nothing if that would overwrite an edit. */
export async function pullSkills(named: string[], { out, at, force, json }: Options): Promise<void> {
  if (at && named.length !== 1) throw new AppError("invalid", "--at needs the name of one skill.");
  const names = named.length > 0 ? named : (await publishedSkills()).map(({ name }) => name);
  const files = new Map<string, Uint8Array>();
  for (const name of names) {
    const zip = await requestApi("GET", `/skills/${encodeURIComponent(name)}/export${queryOf({ version: at })}`);
    for (const [path, bytes] of readZip(await buffer(zip))) files.set(join(out, path), bytes);
  }

  const edited: string[] = [];
  for (const [path, bytes] of force ? [] : files) {
    const local = await readFile(path).catch(() => undefined);
    if (local && textOf(local) !== textOf(bytes)) edited.push(path);
  }
  if (edited.length > 0) {
    const hint = "Nothing was written. Use --force to overwrite them, or --out for another folder.";
    throw new AppError("conflict", `These differ from the server's: ${edited.join(", ")}.`, hint);
  }
  for (const [path, bytes] of files) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, bytes);
  }
  const skills = names.map((name) => ({ name, folder: join(out, name) }));
  if (json) printJson({ skills });
  else print(skills.map(({ folder }) => folder).join("\n") || "There are no published skills.");
}
