import { join } from "node:path";
import mysql from "mysql2/promise";
import { requireProgram } from "./programs";
import type { ScratchDatabase, ScratchOptions } from "./scratch-database";
import { freePort, runCommand, scratchFolder, startServer, writeScratchFiles } from "./scratch-server";

/** The path of a `mysqld`, to run the same suites on MySQL itself. */
const mysqld = process.env.TEST_MYSQLD;

export async function startMariadb(options: ScratchOptions = {}): Promise<ScratchDatabase> {
  const folder = scratchFolder("mariadb");
  const datadir = join(folder.path, "data");
  writeScratchFiles(folder, options.files);
  await install(datadir, folder.owner);

  const port = await freePort();
  const url = (database: string, login = "root"): string =>
    `mysql://${login}@127.0.0.1:${port}/${encodeURIComponent(database)}`;
  const query = (database: string, sql: string): Promise<(string | null)[][]> => queryOnce(url(database), sql);
  const settings = {
    datadir,
    port,
    "bind-address": "127.0.0.1",
    socket: join(folder.path, "socket"),
    "character-set-server": "utf8mb4",
    "default-time-zone": "+00:00",
    "innodb-flush-log-at-trx-commit": "0",
    ...(mysqld ? { mysqlx: "OFF", "skip-log-bin": "ON" } : { "innodb-log-file-size": "16M" }),
    ...options.settings?.(folder.path),
  };
  const args = ["--no-defaults", ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`)];
  const start = (): Promise<() => Promise<void>> =>
    startServer(mysqld ?? requireProgram("mariadb"), args, { ...folder.owner, isReady: () => query("", "SELECT 1") });
  let stop = await start();

  return {
    port,
    url,
    query,
    async create(database, script) {
      await query("", `CREATE DATABASE ${mysql.escapeId(database, true)}`);
      if (script) await query(database, script);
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

function install(datadir: string, owner: { cwd: string }): Promise<void> {
  if (mysqld) return runCommand(mysqld, ["--no-defaults", "--initialize-insecure", `--datadir=${datadir}`], owner);
  const installer = requireProgram("mariadb", "mariadb-install-db");
  if (process.platform === "win32") return runCommand(installer, [`--datadir=${datadir}`], owner);
  const quick = ["--skip-test-db", "--innodb-log-file-size=16M", "--innodb-flush-log-at-trx-commit=0"];
  const args = ["--no-defaults", `--datadir=${datadir}`, "--auth-root-authentication-method=normal", ...quick];
  return runCommand(installer, args, owner);
}

async function queryOnce(uri: string, sql: string): Promise<(string | null)[][]> {
  const connection = await mysql.createConnection({
    uri,
    multipleStatements: true,
    rowsAsArray: true,
    typeCast: (field) => field.string("utf8"),
  });
  try {
    const [results, fields] = await connection.query(sql);
    const isOneResult = !fields || (fields[0] !== undefined && !Array.isArray(fields[0]));
    const rows: unknown = isOneResult ? results : (results as unknown[]).at(-1);
    return Array.isArray(rows) ? rows : [];
  } finally {
    connection.destroy();
  }
}
