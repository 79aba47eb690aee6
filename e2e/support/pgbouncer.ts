import pg from "pg";
import { requireProgram } from "./programs";
import { freePort, scratchFolder, startServer, writeScratchFiles } from "./scratch-server";

/** PgBouncer in transaction mode before a scratch server, with a single server connection for each database. */
export async function startPgbouncer(
  serverPort: number,
): Promise<{ url(database: string): string; stop(): Promise<void> }> {
  const folder = scratchFolder("pgbouncer");
  const port = await freePort();
  const url = (database: string): string => `postgres://postgres@127.0.0.1:${port}/${database}`;
  const settings = [
    "[databases]",
    `* = host=127.0.0.1 port=${serverPort}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = trust",
    "auth_file = users.txt",
    "pool_mode = transaction",
    "default_pool_size = 1",
  ];
  writeScratchFiles(folder, { "pgbouncer.ini": settings.join("\n"), "users.txt": '"postgres" ""\n' });
  const stop = await startServer(requireProgram("pgbouncer"), ["pgbouncer.ini"], {
    ...folder.owner,
    // Since version 1.23, SIGTERM waits for every client to leave.
    stopSignal: "SIGKILL",
    async isReady() {
      const client = new pg.Client(url("postgres"));
      await client.connect();
      await client.end();
    },
  });
  return { url, stop: () => stop().then(folder.remove) };
}
