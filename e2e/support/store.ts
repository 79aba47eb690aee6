import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { config } from "@/lib/config";
import { closeStore, openStore } from "@/lib/store/open-store";
import { startPostgres } from "./postgres";
import { findProgram } from "./programs";
import type { ScratchDatabase } from "./scratch-database";

/**
 * Gives a test file a migrated store and a scratch data folder. The store is on a PostgreSQL server, which starts
 * faster than PGlite and shows races, unless `embedded` is asked for or there is none. Create sources on
 * `world.postgres` rather than starting a second server.
 */
export function withStore({ embedded = false } = {}) {
  const world = {} as { postgres: ScratchDatabase; folder: string };
  beforeAll(async () => {
    world.folder = mkdtempSync(join(tmpdir(), "askwarden-test-"));
    Object.assign(config(), { dataDir: join(world.folder, "data"), model: "none", embeddings: "none", demo: false });
    if (!embedded && findProgram("postgres")) {
      world.postgres = await startPostgres();
      config().storeUrl = await world.postgres.create("store");
    }
    await openStore();
  });
  afterAll(async () => {
    await closeStore();
    await world.postgres?.stop();
    rmSync(world.folder, { recursive: true, force: true });
  });
  return world;
}
