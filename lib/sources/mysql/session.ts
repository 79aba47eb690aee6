import mysql from "mysql2";
import type { Query } from "../adapter";
import { utcOffset } from "../utc-offset";

type SessionLimits = Pick<Query, "timeoutMs" | "timeZone"> & { maxRows?: number };

export type Session = {
  /** Costs a round trip only when the limits differ from the last query's. */
  limit(limits: SessionLimits): Promise<void>;
};

/** The modes that leave quoting, operators and precedence as the validator reads them. Any other is turned off. */
const harmlessModes = /^(ONLY_FULL_GROUP_BY|STRICT_\w+|NO_ZERO_\w+|ALLOW_INVALID_DATES|NO_UNSIGNED_SUBTRACTION)$/;

/** MySQL cuts GROUP_CONCAT at 1,024 bytes by default, with only a warning. */
const longestConcat = 2 ** 24;

/** MariaDB likewise ends a recursive query after 1,000 rounds. The time limit is left to end a runaway one. */
const deepestRecursion = 2 ** 32 - 1;

/** Makes a new connection read-only for good: a read-only transaction alone still lets CREATE TABLE run. */
export async function startSession(client: mysql.Connection): Promise<Session> {
  const db = client.promise();
  await db.query("SET SESSION TRANSACTION READ ONLY");
  const [[server]] = await db.query<mysql.RowDataPacket[]>("SELECT version() AS version, @@sql_mode AS modes");
  const modes = String(server?.modes)
    .split(",")
    .filter((mode) => harmlessModes.test(mode));
  const isMariadb = String(server?.version).includes("MariaDB");
  const recursion = isMariadb ? "max_recursive_iterations" : "cte_max_recursion_depth";
  await db.query(`SET NAMES utf8mb4, sql_mode = '${modes.join()}', autocommit = 1,
    group_concat_max_len = ${longestConcat}, ${recursion} = ${deepestRecursion}`);
  let current = "";

  return {
    async limit({ timeoutMs, maxRows, timeZone }) {
      const time = isMariadb
        ? `max_statement_time = ${timeoutMs / 1000}`
        : `max_execution_time = ${Math.ceil(timeoutMs)}`;
      const rows = `sql_select_limit = ${maxRows === undefined ? "DEFAULT" : maxRows + 1}`;
      const wanted = `SET ${time}, ${rows}, time_zone = ${timeZone ? zoneOrOffset(timeZone) : "DEFAULT"}`;
      if (wanted === current) return;
      await db.query(wanted);
      current = wanted;
    },
  };
}

/** A server knows zones by name only if its time zone tables were loaded. */
function zoneOrOffset(timeZone: string): string {
  const name = mysql.escape(timeZone);
  return `IF(CONVERT_TZ('2000-01-01', '+00:00', ${name}) IS NULL, '${utcOffset(timeZone)}', ${name})`;
}
