import pg from "pg";
import type { Query } from "../adapter";
import type { Collector } from "../collector";
import { loginLacksAccess, queryFailed, timedOut } from "../failures";
import { utcOffset } from "../utc-offset";
import { firstUserId } from "./first-user-id";
import { type Statement, sendPipeline } from "./pipeline";

/** Runs a query in a read-only transaction of its own, in one round trip. */
export async function read(
  client: pg.Client,
  query: Query,
  collector: Collector,
  typeNames: Map<number, string>,
): Promise<void> {
  const { stream } = client.connection;
  const startedAt = performance.now();
  let isSetUp = false;
  const onChunk = (chunk: Buffer): void => collector.noteChunk(chunk);
  stream.on("data", onChunk);
  try {
    await sendPipeline(client, [
      { text: "BEGIN READ ONLY" },
      { ...settingsOf(query), onRow: () => (isSetUp = true) },
      ...functionPathOf(query),
      {
        text: query.sql,
        rowLimit: limitsItself(query) ? undefined : query.maxRows + 1,
        onFields: (fields) =>
          collector.setColumns(
            fields.map(({ name, dataTypeID }) => ({ name, type: typeNames.get(dataTypeID) ?? "record" })),
          ),
        onRow: collector.addRow,
      },
      { text: "ROLLBACK" },
    ]);
  } catch (error) {
    if (!isAboutTheQuery(error)) throw error;
    await client.query("ROLLBACK");
    if (!isSetUp && query.timeZone && !query.timeZone.startsWith("<") && error.code === "22023") {
      return await read(client, { ...query, timeZone: posixZone(query.timeZone) }, collector, typeNames);
    }
    // The message is in the server's language, and an admin's cancel has the same code.
    if (error.code === "57014" && performance.now() - startedAt >= query.timeoutMs) throw timedOut(query.timeoutMs);
    throw error.code === "42501" ? loginLacksAccess() : queryFailed(error.message);
  } finally {
    stream.off("data", onChunk);
  }
}

/** Local to the transaction, since PgBouncer drops start-up parameters and shares sessions. */
function settingsOf({ timeoutMs, timeZone, catalog }: Query): { text: string; values: string[] } {
  const path = ["pg_catalog", ...(catalog.extensionSchemas ?? []), "pg_temp"];
  const settings = Object.entries({
    statement_timeout: String(Math.ceil(timeoutMs)),
    standard_conforming_strings: "on",
    search_path: path.map(pg.escapeIdentifier).join(),
    datestyle: "ISO",
    bytea_output: "hex",
    extra_float_digits: "1",
    ...(timeZone ? { timezone: /^[+-]/.test(timeZone) ? posixZone(timeZone) : timeZone } : {}),
  });
  const calls = settings.map(([name], index) => `pg_catalog.set_config('${name}', $${index + 1}, true)`);
  return { text: `SELECT ${calls.join()}`, values: settings.map(([, value]) => value) };
}

/**
 * A function under a view may name tables without their schema, so the login's path is added. The validator qualifies
 * every name but an operator's: a schema that has operators at this moment is left out, unless it is an extension's.
 */
function functionPathOf({ catalog: { functionPath = [], extensionSchemas = [] } }: Query): Statement[] {
  if (functionPath.length === 0) return [];
  const text = `SELECT set_config('search_path',
      concat_ws(',', 'pg_catalog', string_agg(quote_ident(name), ',' ORDER BY place), 'pg_temp'), true)
    FROM json_array_elements_text($1) WITH ORDINALITY AS path (name, place)
    WHERE $2::jsonb ? name OR NOT EXISTS (
      SELECT FROM pg_operator WHERE oid >= ${firstUserId} AND oprnamespace = to_regnamespace(quote_ident(name)))`;
  return [
    { text, values: [[...functionPath, ...extensionSchemas], extensionSchemas].map((names) => JSON.stringify(names)) },
  ];
}

/** A row limit in the protocol turns parallel workers off, so it is left out when the text has a limit as tight. */
function limitsItself({ sql, maxRows }: Query): boolean {
  return Number(/\sLIMIT (\d+)(?:\s+OFFSET \d+)?\s*$/.exec(sql.slice(-60))?.[1]) <= maxRows + 1;
}

/** POSIX counts westwards. */
function posixZone(timeZone: string): string {
  const offset = utcOffset(timeZone);
  return `<${offset.replace(":", "")}>${offset.startsWith("-") ? "+" : "-"}${offset.slice(1)}`;
}

/** Connection faults, a foreign table's too, can name a host or a login. */
function isAboutTheQuery(error: unknown): error is pg.DatabaseError {
  const { severity, code = "" } = error as pg.DatabaseError;
  return severity !== undefined && severity !== "FATAL" && !/^(08|28|57P|HV)/.test(code);
}
