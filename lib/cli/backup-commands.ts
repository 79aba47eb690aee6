import { createWriteStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { Command } from "commander";
import { AppError, isAppError, messageOf } from "@/lib/errors";
import { requestApi } from "./client";
import { jsonOption, print, printJson, showProgress } from "./output";

type Options = { json?: boolean };

export function backupCommand(): Command {
  return new Command("backup")
    .description("save all of a running server's data but its secret")
    .argument("<file>", "a new file, such as askwarden.backup.gz")
    .addOption(jsonOption())
    .action(async (file: string, { json }: Options) => {
      if (existsSync(file)) throw new AppError("conflict", `${file} exists already.`, "Give another name.");
      await download(file);
      const { size: bytes } = statSync(file);
      if (json) return printJson({ file, bytes });
      print(`Saved ${(bytes / 1e6).toFixed(1)} MB to ${file}.`);
      print("The secret is not in it, and a restore needs it: keep ASKWARDEN_SECRET, or the data folder's `secret`.");
    });
}

export function restoreCommand(): Command {
  return new Command("restore")
    .description("fill a new data folder or new databases from a backup, with the settings that `serve` will have")
    .argument("<file>", "a file from `askwarden backup`")
    .addOption(jsonOption())
    .action(async (file: string, { json }: Options) => {
      const { restoreBackup } = await import("@/lib/server/backup/restore-backup");
      showProgress("Checking the backup…");
      const restored = await restoreBackup(file, (table) => showProgress(`Restoring ${table}`));
      if (json) return printJson(restored);
      print(`Restored ${restored.rows} rows in ${restored.tables} tables, as they were at ${restored.madeAt}.`);
    });
}

/** The file gets its name only once it is whole and on disk. */
async function download(file: string): Promise<void> {
  const unfinished = `${file}.${process.pid}.partial`;
  async function* content(): AsyncGenerator<Uint8Array> {
    showProgress("Making the backup…");
    const { body, headers } = await requestApi("POST", "/backup");
    showProgress(`Downloading ${(Number(headers.get("content-length")) / 1e6).toFixed(1)} MB…`);
    yield* body ?? [];
  }
  try {
    await pipeline(content, createWriteStream(unfinished, { mode: 0o600, flush: true }));
    renameSync(unfinished, file);
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw isAppError(error) ? error : new AppError("unavailable", `The backup was not saved: ${messageOf(error)}`);
  }
}
