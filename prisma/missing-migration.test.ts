import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openEmbedded } from "@/lib/store/embedded/open-embedded";
import { missingMigration } from "./missing-migration";

test("the migrations give the schema, and a drift from it is found", async () => {
  const folder = mkdtempSync(join(tmpdir(), "askwarden-drift-"));
  const { pool, close } = await openEmbedded(join(folder, "store"));
  try {
    expect(await missingMigration(pool)).toBeUndefined();
    await pool.query("ALTER TABLE settings DROP COLUMN value");
    expect(await missingMigration(pool)).toMatch(/ALTER TABLE "settings" ADD COLUMN\s+"value"/);
  } finally {
    await close();
    rmSync(folder, { recursive: true });
  }
});
