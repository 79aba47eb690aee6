import { afterAll, beforeAll } from "vitest";
import type { SourceGrant } from "@/lib/access/grant";
import type { Dialect } from "@/lib/sources/catalog";
import { analystPolicy, readCases } from "./cases";
import { type GrantedDatabase, grantOver, openGrantedDatabase } from "./granted-database";
import { startMariadb } from "./mariadb";
import { startPostgres } from "./postgres";
import type { ScratchDatabase } from "./scratch-database";

type Shop = GrantedDatabase & {
  /** Runs statements as the owner, outside the sandbox. */
  change(sql: string): Promise<unknown>;
};

export type GuardShop = Shop & {
  /** The grant of the cases' role. */
  analyst: SourceGrant;
  /** Opens a copy of the shop, with a change made to it. */
  copy(change: string): Promise<Shop>;
};

/** The shop of e2e/cases on a scratch server, for the length of a suite. `more` is run after its schema. */
export function withGuardShop(dialect: Dialect, more: string): GuardShop {
  const shop = {} as GuardShop;
  const opened: GrantedDatabase[] = [];
  let server: ScratchDatabase | undefined;
  beforeAll(async () => {
    const started = await (dialect === "postgres" ? startPostgres() : startMariadb());
    server = started;
    // MySQL proper has no sequences.
    const script =
      readCases(`schema.${dialect}.sql`).replace(process.env.TEST_MYSQLD ? /^CREATE SEQ.*NOCACHE;/m : /^$/, "") + more;
    const create = async (prefix: string, change: string): Promise<Shop> => {
      const sql = script.replaceAll("guard_", prefix) + change;
      await (dialect === "postgres" ? started.create(`${prefix}shop`, sql) : started.query("", sql));
      const database = await openGrantedDatabase(started.url(`${prefix}shop`));
      opened.push(database);
      return { ...database, change: (statements) => started.query(`${prefix}shop`, statements) };
    };
    const database = await create("guard_", "");
    Object.assign(shop, database, {
      analyst: grantOver(database.catalog, analystPolicy.tables),
      copy: (change: string) => create(`copy${opened.length}_`, change),
    });
  });
  afterAll(async () => {
    for (const database of opened) database.close();
    await server?.stop();
  });
  return shop;
}
