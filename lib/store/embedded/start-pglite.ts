import { existsSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { DurableFS } from "./durable-fs";
import { createCluster } from "./empty-cluster";

const settings = {
  fsync: "on",
  // The default, fdatasync, does nothing under Emscripten.
  wal_sync_method: "fsync",
  // All of it is resident from the start, and the system caches the files anyway.
  shared_buffers: "32MB",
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
