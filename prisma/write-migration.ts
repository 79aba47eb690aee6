import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openEmbedded } from "@/lib/store/embedded/open-embedded";
import { migrationsFolder } from "@/lib/store/migrate";
import { missingMigration } from "./missing-migration";

const name = process.argv[2];
if (!name || !/^\w+$/.test(name)) throw new Error("Usage: npm run migration NAME (letters, digits and underscores)");

const scratch = mkdtempSync(join(tmpdir(), "askwarden-migration-"));
const database = await openEmbedded(join(scratch, "store"));
const sql = await missingMigration(database.pool).finally(async () => {
  await database.close();
  rmSync(scratch, { recursive: true });
});

if (sql === undefined) {
  console.log("The migrations already match the schema.");
} else {
  const folder = join(migrationsFolder(), `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "migration.sql"), sql);
  console.log(`Wrote ${folder}`);
}
