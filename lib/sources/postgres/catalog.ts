import { Kysely, PostgresDialect, type PostgresPoolClient, sql } from "kysely";
import type pg from "pg";
import { AppError } from "@/lib/errors";
import { catalogTimeoutMs } from "../adapter";
import type { Catalog } from "../catalog";
import { readCatalogRows } from "./catalog-rows";
import { tablesOf } from "./tables";

export async function readCatalog(client: pg.Client, schemas?: string[]): Promise<Catalog> {
  const transaction = kyselyOn(client).transaction().setIsolationLevel("repeatable read").setAccessMode("read only");
  return transaction.execute(async (db) => {
    const login = await sql<{ path: string[] }>`SELECT pg_catalog.current_schemas(false)::text[] AS path`.execute(db);
    // With only pg_catalog on the path, no user's function or operator can stand in for a built-in one.
    await sql`SET LOCAL search_path = pg_catalog, pg_temp; SET LOCAL jit = off;
      SET LOCAL statement_timeout = ${sql.lit(catalogTimeoutMs)}`.execute(db);
    await refuseStore(db);
    const rows = await readCatalogRows(db, schemas);
    return {
      dialect: "postgres",
      searchPath: schemas ?? login.rows[0]?.path ?? [],
      extensionSchemas: rows.extensionSchemas.map(({ name }) => name),
      functionPath: !schemas && rows.ownFunctions.length > 0 ? login.rows[0]?.path : undefined,
      tables: tablesOf(rows),
    };
  });
}

/**
 * A store is known by its tables, which every login can see in pg_catalog. So it is caught under any host name, behind
 * a pooler, and as a replica or a restored copy.
 */
export async function refuseStore(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql`SELECT FROM pg_catalog.pg_attribute
    WHERE attname IN ('encrypted_address', 'catalog_digest') GROUP BY attrelid HAVING pg_catalog.count(*) = 2`.execute(
    db,
  );
  if (rows.length === 0) return;
  const hint = "It holds passwords and the audit log. Keep it in a database of its own.";
  throw new AppError("invalid", "That database is Askwarden's own store, so it cannot be a source.", hint);
}

export function kyselyOn(client: pg.Client): Kysely<unknown> {
  const lent = { query: client.query.bind(client), release: () => {} } as PostgresPoolClient;
  return new Kysely({
    dialect: new PostgresDialect({ pool: { connect: async () => lent, end: async () => {}, options: {} } }),
  });
}
