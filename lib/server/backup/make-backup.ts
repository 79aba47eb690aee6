import { randomUUID } from "node:crypto";
import { closeSync, createReadStream, createWriteStream, fstatSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Actor } from "@/lib/access/actor";
import { writeCheckpoint } from "@/lib/audit/checkpoints";
import { audited } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { betweenChanges } from "@/lib/files/change-tables";
import { logFault } from "@/lib/log";
import { alone } from "../demo/alone";
import { dump } from "./dump";

/** The store and the files database at one moment. It goes through a file, so that a slow reader holds up no database. */
export function makeBackup(actor: Actor): Promise<{ content: Readable; bytes: number }> {
  async function make(): Promise<{ content: Readable; bytes: number }> {
    // A log that has been tampered with is worth a backup too.
    await writeCheckpoint().catch((error: unknown) => logFault(error, "The log was not signed before a backup"));
    const path = join(config().dataDir, `backup-${randomUUID()}`);
    const fd = openSync(path, "wx+", 0o600);
    try {
      // Without a name, the file is gone once it is closed, even by a kill.
      rmSync(path);
      // These two keep the files database still, so that it agrees with the store's snapshot.
      await alone(() => betweenChanges(actor, () => dump(createWriteStream("", { fd, autoClose: false }))));
      return { content: createReadStream("", { fd, start: 0 }), bytes: fstatSync(fd).size };
    } catch (error) {
      closeSync(fd);
      throw error;
    }
  }
  return audited({ actor, kind: "admin", details: { action: "backup.make" } }, make, ({ bytes }) => ({ bytes }));
}
