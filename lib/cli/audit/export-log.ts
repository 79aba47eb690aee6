import { pipeline } from "node:stream/promises";
import { AppError } from "@/lib/errors";
import { queryOf, requestApi } from "../client";
import { print, printJson, showProgress } from "../output";
import { saveFile } from "../save-file";

export type ExportOptions = { from?: string; to?: string; lines?: boolean; after?: string; json?: boolean };

export async function exportLog(file: string | undefined, options: ExportOptions): Promise<void> {
  const { from, to, lines, after, json } = options;
  if (lines ? from || to : after)
    throw new AppError("invalid", "Use --from and --to for evidence, or --after with --lines.");
  const path = lines ? `/audit/lines${queryOf({ after })}` : `/audit/evidence${queryOf({ from, to })}`;
  if (!lines) showProgress("Exporting, then verifying the whole log…");
  const body = await requestApi("GET", path);
  if (!file) return pipeline(body, process.stdout, { end: false });
  const size = await saveFile(file, body);
  if (json) printJson({ file, bytes: size });
  else print(`Wrote ${file} (${size.toLocaleString("en")} bytes).`);
}
