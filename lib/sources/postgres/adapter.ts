import pg from "pg";
import { type Adapter, connectTimeoutMs } from "../adapter";
import type { Address } from "../address";
import { connectWithTls, type Tls } from "../tls";
import { sendCancel } from "./cancel";
import { type PostgresConnection, wrapClient } from "./connection";
import { firstUserId } from "./first-user-id";

export const postgresAdapter: Adapter = {
  connect: connectToPostgres,
  explain: (sql) => ({
    sql: `EXPLAIN ${sql}`,
    maxRows: 1,
    // The last match, since a table's alias comes before it on the line and can look like a cost.
    cost: ({ rows }) => Number(/\.\.([\d.]+) rows=\d+ width=\d+\)$/.exec(rows[0]?.[0] ?? "")?.[1] ?? Infinity),
  }),
  // A redefinition writes a new version of the view's rule. Temporary views come and go, and no lasting one reads them.
  viewStamp: () => `SELECT sum(hashtextextended(r.oid || ' ' || r.xmin::text, 0))
    FROM pg_rewrite r JOIN pg_class c ON c.oid = r.ev_class WHERE r.oid >= ${firstUserId} AND c.relpersistence <> 't'`,
  grantScript,
};

export async function connectToPostgres(address: Address): Promise<PostgresConnection> {
  const lacksTls = (error: unknown): boolean => /does not support SSL|pg_hba\.conf.*SSL/.test(String(error));
  const client = await connectWithTls(address, (tls) => openClient(address, tls), lacksTls);
  return wrapClient(client, { cancel: () => sendCancel(address, client), close: () => void client.end() });
}

async function openClient({ host, port, database, user, password, options }: Address, tls?: Tls): Promise<pg.Client> {
  const client = new pg.Client({
    host,
    port,
    database,
    user,
    // As a function, or pg would send this machine's PGPASSWORD to an address that has no password.
    password: () => password,
    options,
    ssl: tls
      ? {
          ca: tls.ca,
          cert: tls.cert,
          key: tls.key,
          rejectUnauthorized: tls.checksAuthority,
          ...(tls.checksName ? {} : { checkServerIdentity: () => undefined }),
        }
      : false,
    enableChannelBinding: true,
    application_name: "askwarden",
    connectionTimeoutMillis: connectTimeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // A lost connection fails the query that was using it; unheard, it would end the process.
  client.on("error", () => {});
  try {
    await client.connect();
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  }
}

function grantScript(database: string, schemas: string[]): string {
  const perSchema = schemas
    .map(pg.escapeIdentifier)
    .flatMap((schema) => [
      `GRANT USAGE ON SCHEMA ${schema} TO askwarden_reader;`,
      `GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO askwarden_reader;`,
      `ALTER DEFAULT PRIVILEGES IN SCHEMA ${schema} GRANT SELECT ON TABLES TO askwarden_reader;`,
    ]);
  return [
    "CREATE ROLE askwarden_reader LOGIN PASSWORD 'choose-a-password';",
    "ALTER ROLE askwarden_reader SET default_transaction_read_only = on;",
    `GRANT CONNECT ON DATABASE ${pg.escapeIdentifier(database)} TO askwarden_reader;`,
    ...perSchema,
  ].join("\n");
}
