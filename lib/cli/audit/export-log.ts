import { createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { AppError, messageOf } from "@/lib/errors";
import { queryOf, requestApi } from "../client";
import { print, printJson, showProgress } from "../output";

export type ExportOptions = { from?: string; to?: string; lines?: boolean; after?: string; json?: boolean };

export async function exportLog(file: string | undefined, options: ExportOptions): Promise<void> {
  const { from, to, lines, after, json } = options;
  if (lines ? from || to : after)
    throw new AppError("invalid", "Use --from and --to for evidence, or --after with --lines.");
  const path = lines ? `/audit/lines${queryOf({ after })}` : `/audit/evidence${queryOf({ from, to })}`;
  if (!lines) showProgress("Exporting, then verifying the whole log…");
  const body = (await requestApi("GET", path)).body ?? [];
  if (!file) return pipeline(body, process.stdout, { end: false });

  // An export that breaks off must not replace an earlier one.
  const unfinished = `${file}.${process.pid}.part`;
  try {
    await pipeline(body, createWriteStream(unfinished, { mode: 0o600 }));
    await rename(unfinished, file);
  } catch (error) {
    await rm(unfinished, { force: true });
    throw new AppError("unavailable", `${file} was not written: ${messageOf(error)}`);
  }
  const { size } = await stat(file);
  if (json) printJson({ file, bytes: size });
  else print(`Wrote ${file} (${size.toLocaleString("en")} bytes).`);
}
