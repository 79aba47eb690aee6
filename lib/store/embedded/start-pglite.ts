import { existsSync, renameSync, rmSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { DurableFS } from "./durable-fs";

const settings = {
  fsync: "on",
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: "fsync",
  min_wal_size: "32MB",
  max_wal_size: "256MB",
  temp_file_limit: "2GB",
  timezone: "UTC",
};

export async function startPglite(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await createCluster(folder);
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
    ...Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
  ];
  return PGlite.create({ fs: new DurableFS(folder), startParams });
}

/** A kill during creation leaves a folder that never opens, so it gets its name only when it is whole. */
async function createCluster(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  renameSync(unfinished, folder);
}
