import { join } from "node:path";
import pg from "pg";
import { requireProgram } from "./programs";
import type { ScratchDatabase, ScratchOptions } from "./scratch-database";
import { freePort, runCommand, scratchFolder, startServer, writeScratchFiles } from "./scratch-server";

const asText = { getTypeParser: () => (text: string) => text };

export async function startPostgres(options: ScratchOptions = {}): Promise<ScratchDatabase> {
  const folder = scratchFolder("postgres");
  const cluster = join(folder.path, "data");
  writeScratchFiles(folder, options.files);
  const initdb = ["-D", cluster, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"];
  await runCommand(requireProgram("postgres", "initdb"), initdb, folder.owner);

  const port = await freePort();
  const url = (database: string, login = "postgres"): string =>
    `postgres://${login}@127.0.0.1:${port}/${encodeURIComponent(database)}`;
  const query = (database: string, sql: string): Promise<(string | null)[][]> => queryOnce(url(database), sql);
  const settings = {
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    timezone: "UTC",
    fsync: "off",
    full_page_writes: "off",
    ...options.settings?.(folder.path),
  };
  const args = ["-D", cluster, ...Object.entries(settings).flatMap(([name, value]) => ["-c", `${name}=${value}`])];
  const start = (): Promise<() => Promise<void>> =>
    startServer(requireProgram("postgres"), args, {
      ...folder.owner,
      stopSignal: "SIGINT",
      isReady: () => query("postgres", "SELECT 1"),
    });
  let stop = await start();

  return {
    port,
    url,
    query,
    async create(database, script) {
      await query("postgres", `CREATE DATABASE ${pg.escapeIdentifier(database)}`);
      if (script) await runScript(url(database), script);
      return url(database);
    },
    async restart() {
      await stop();
      stop = await start();
    },
    async stop() {
      await stop();
      folder.remove();
    },
  };
}

async function queryOnce(url: string, text: string): Promise<(string | null)[][]> {
  const client = new pg.Client({ connectionString: url, types: asText });
  client.on("error", () => {});
  await client.connect();
  try {
    return [await client.query({ text, rowMode: "array" })].flat().at(-1)?.rows ?? [];
  } finally {
    await client.end();
  }
}

/** Through psql, so that a script may hold a dump's COPY blocks and statements that refuse a transaction. */
function runScript(url: string, script: string): Promise<void> {
  const args = ["-Xq", "-v", "ON_ERROR_STOP=1", "-d", url];
  return runCommand(
    requireProgram("postgres", "psql"),
    args,
    { env: { ...process.env, PGCLIENTENCODING: "UTF8" } },
    script,
  );
}
