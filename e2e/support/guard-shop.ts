import { readFileSync } from "node:fs";
import { afterAll, beforeAll } from "vitest";
import type { SourceGrant } from "@/lib/access/grant";
import type { Dialect } from "@/lib/sources/catalog";
import { type GrantedDatabase, grantOver, openGrantedDatabase, type Rules } from "./granted-database";
import { startMariadb } from "./mariadb";
import { startPostgres } from "./postgres";
import type { ScratchDatabase } from "./scratch-database";

export type GuardShop = GrantedDatabase & {
  /** The grant of the cases' role. */
  analyst: SourceGrant;
  /** Runs statements as the owner, outside the sandbox. */
  change(sql: string): Promise<(string | null)[][]>;
};

export const canary = /canary|98765/i;

export const analystPolicy: { maxRows: number; tables: Record<string, Rules> } = JSON.parse(readCases("policy.json"))
  .roles.analyst;

export function readCases(name: string): string {
  return readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8");
}

/** The shop of e2e/cases on a scratch server, for the length of a suite. `more` is run after its schema. */
export function withGuardShop(dialect: Dialect, more: string): GuardShop {
  const shop = {} as GuardShop;
  let server: ScratchDatabase | undefined;
  beforeAll(async () => {
    const started = await (dialect === "postgres" ? startPostgres() : startMariadb());
    server = started;
    const script = readCases(`schema.${dialect}.sql`) + more;
    // MySQL proper has no sequences.
    const portable = process.env.TEST_MYSQLD ? script.replace(/^CREATE SEQUENCE .*NOCACHE;/m, "") : script;
    await (dialect === "postgres" ? started.create("guard_shop", script) : started.query("", portable));
    const database = await openGrantedDatabase(started.url("guard_shop"));
    const analyst = grantOver(database.catalog, analystPolicy.tables);
    Object.assign(shop, database, { analyst, change: (sql: string) => started.query("guard_shop", sql) });
  });
  afterAll(async () => {
    shop.close?.();
    await server?.stop();
  });
  return shop;
}
