import { closeSync, openSync } from "node:fs";
import { tryLock } from "fs-native-extensions";
import { AppError } from "@/lib/errors";

/**
 * PGlite lets two processes open one folder, and then loses rows. This lock is the operating system's, so a killed
 * process releases it. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const descriptor = openSync(`${folder}.lock`, "a+", 0o600);
  if (tryLock(descriptor)) return () => closeSync(descriptor);
  closeSync(descriptor);
  throw new AppError(
    "conflict",
    `Another Askwarden is using ${folder}.`,
    "Stop it, or give this one its own ASKWARDEN_DATA_DIR.",
  );
}
