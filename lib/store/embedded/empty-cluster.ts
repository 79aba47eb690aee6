import { randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { unzipSync, zipSync } from "fflate";

/** Fills a new folder. A kill meanwhile would leave one that never opens, so it gets its name only when it is whole. */
export async function createCluster(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(unfinished, { mode: 0o700 });
  const writes: Promise<void>[] = [];
  for (const [path, bytes] of Object.entries(unzipSync(await emptyCluster()))) {
    if (path.endsWith("/")) mkdirSync(join(unfinished, path), { recursive: true });
    else writes.push(writeFile(join(unfinished, path), bytes, { flush: true }));
  }
  await Promise.all(writes);
  renameSync(unfinished, folder);
}

/** What initdb makes, as a zip. That takes seconds and half a gigabyte, so the build keeps one beside this module. */
export async function emptyCluster(): Promise<Uint8Array> {
  const kept = join(import.meta.dirname, "empty-cluster.zip");
  if (!existsSync(kept)) {
    const unfinished = `${kept}.${randomUUID()}`;
    writeFileSync(unfinished, await runInitdb());
    renameSync(unfinished, kept);
  }
  return readFileSync(kept);
}

async function runInitdb(): Promise<Uint8Array> {
  const scratch = mkdtempSync(join(tmpdir(), "askwarden-"));
  try {
    const db = await PGlite.create(scratch);
    // They are two thirds of the files, and serve only to make more databases.
    for (const template of ["template0", "template1"]) {
      await db.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
      await db.exec(`DROP DATABASE ${template}`);
    }
    await db.close();
    return zipSync(Object.fromEntries(entriesOf(scratch, "")), { level: 1 });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** A folder comes before its files, and is there even if it has none. */
function entriesOf(cluster: string, prefix: string): [string, Uint8Array][] {
  return readdirSync(join(cluster, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = prefix + entry.name;
    if (entry.isFile()) return [[path, readFileSync(join(cluster, path))]];
    return [[`${path}/`, new Uint8Array()], ...entriesOf(cluster, `${path}/`)];
  });
}
