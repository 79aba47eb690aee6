import { renameSync, writeFileSync } from "node:fs";

/** Writes a file that only its owner can read. After a crash it is whole or as it was, never half written. */
export function writePrivateFile(file: string, text: string): void {
  const unfinished = `${file}.${process.pid}.new`;
  writeFileSync(unfinished, `${text}\n`, { mode: 0o600, flush: true });
  renameSync(unfinished, file);
}
