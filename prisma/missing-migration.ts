import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import type pg from "pg";
import { config } from "@/lib/config";
import { singleton } from "@/lib/singleton";
import { migrate } from "@/lib/store/migrate";
import { catalogReader } from "./catalog-reader";

const schemaEngine = singleton("schema-engine", loadEngine);

/** Migrates an empty scratch database, and returns the SQL that would still be needed to match the schema, if any. */
export async function missingMigration(scratch: pg.Pool): Promise<string | undefined> {
  await migrate(scratch);
  const folder = join(config().home, "prisma", "schema");
  const files = readdirSync(folder).map((path) => ({ path, content: readFileSync(join(folder, path), "utf8") }));
  const adapter = bindMigrationAwareSqlAdapterFactory(catalogReader(scratch));
  const datamodels = files.map((file): [string, string] => [file.path, file.content]);
  const engine = await (await schemaEngine()).new({ datamodels }, () => {}, adapter);
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: folder },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? undefined : (stdout ?? "");
}

/** Prisma's own schema engine is a download. Its WebAssembly build is a package, but expects a bundler to link it. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const bindings = await import("@prisma/schema-engine-wasm/schema_engine_bg" as string);
  const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, "schema_engine_bg.wasm")), {
    "./schema_engine_bg.js": bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}
