import { existsSync } from "node:fs";
import { Command } from "commander";
import { AppError } from "@/lib/errors";
import { requestApi } from "./client";
import { jsonOption, print, printJson, showProgress } from "./output";
import { saveFile } from "./save-file";

type Options = { json?: boolean };

export function backupCommand(): Command {
  return new Command("backup")
    .description("save all of a running server's data but its secret")
    .argument("<file>", "a new file, such as askwarden.backup.gz")
    .addOption(jsonOption())
    .action(async (file: string, { json }: Options) => {
      if (existsSync(file)) throw new AppError("conflict", `${file} exists already.`, "Give another name.");
      const bytes = await saveFile(file, backup());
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

async function* backup(): AsyncGenerator<Uint8Array> {
  showProgress("Making the backup…");
  const response = await requestApi("POST", "/backup");
  const bytes = Number(response.headers["x-backup-bytes"]);
  showProgress(`Downloading ${(bytes / 1e6).toFixed(1)} MB…`);
  let received = 0;
  for await (const chunk of response) {
    received += chunk.length;
    yield chunk;
  }
  // A proxy that speaks HTTP/1.0 to the server passes on a broken reply as a whole one.
  if (received < bytes) throw new AppError("unavailable", "The download broke off, so no backup was saved.");
}
