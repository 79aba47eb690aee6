import { once } from "node:events";
import { createServer } from "node:net";
import pg from "pg";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { startMariadb } from "@/e2e/support/mariadb";
import { startPgbouncer } from "@/e2e/support/pgbouncer";
import { startPostgres } from "@/e2e/support/postgres";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { adapters } from "./adapters";
import { parseAddress } from "./address";
import { closeSources } from "./close-sources";
import { estimateCost, execute } from "./execute";
import { createPool } from "./pool";
import { saveSource } from "./registry";
import { runOnPool } from "./run-on-pool";
import type { Source } from "./source";

const limits = { maxRows: 20, maxBytes: 1_000_000, timeoutMs: 30_000, userId: "ann" };
const numbers = Array.from({ length: 500 }, (_, n) => `(${n + 1})`).join();
const seeds = `CREATE TABLE seeds (n int PRIMARY KEY); INSERT INTO seeds VALUES ${numbers};`;
const endless =
  "SELECT sum(a.n + b.n + c.n + d.n + e.n) FROM farm.seeds a, farm.seeds b, farm.seeds c, farm.seeds d, farm.seeds e";
const eventually = (check) => vi.waitFor(check, { timeout: 10_000 });

const engines = [
  {
    program: "postgres",
    start: startPostgres,
    script: `CREATE SCHEMA farm; SET search_path = farm; ${seeds}
      CREATE EXTENSION citext SCHEMA public; CREATE TYPE mood AS ENUM ('calm');
      CREATE FUNCTION seed_count() RETURNS bigint LANGUAGE sql AS 'SELECT count(*) FROM seeds';
      CREATE VIEW counted AS SELECT seed_count();
      ALTER DATABASE farm SET search_path = farm; ALTER DATABASE farm SET standard_conforming_strings = off;
      ALTER DATABASE farm SET datestyle = 'German'; ALTER DATABASE farm SET bytea_output = 'escape';`,
    running: "SELECT pid FROM pg_stat_activity WHERE state = 'active' AND query LIKE 'SELECT sum(a.n%'",
    kill: (id) => `SELECT pg_terminate_backend(${id})`,
    hugeCell: "repeat('x', 30000000)",
    localTime: "SELECT to_timestamp(0)::timestamp",
  },
  {
    program: "mariadb",
    start: () => startMariadb({ settings: () => ({ "sql-mode": "ANSI,NO_BACKSLASH_ESCAPES,HIGH_NOT_PRECEDENCE" }) }),
    script: seeds,
    running: "SELECT id FROM information_schema.processlist WHERE info LIKE 'SELECT sum(a.n%'",
    kill: (id) => `KILL ${id}`,
    hugeCell: "repeat('x', 15000000)",
    localTime: "SELECT from_unixtime(0)",
  },
] as const;

withStore();
afterAll(closeSources);

for (const engine of engines) {
  describeWith(engine.program, `running a query on ${engine.program}`, () => {
    let server: ScratchDatabase;
    let source: Source;
    const run = (sql, more = {}) => execute(source, sql, { ...limits, ...more });
    const rowsOf = async (sql, more = {}) => (await run(sql, more)).rows;
    const running = () => server.query("farm", engine.running);
    const untilRunning = (count) => eventually(async () => expect(await running()).toHaveLength(count));

    beforeAll(async () => {
      server = await engine.start();
      source = await saveSource(engine.program, { url: await server.create("farm", engine.script) }, systemActor);
    });
    afterAll(() => server.stop());

    it("keeps every digit, dates as they are, and NULL apart from the empty text", async () => {
      const sql =
        "SELECT 9007199254740993, 12345678901234567.89, timestamp '2031-05-01 03:00:00', date '2031-05-01', NULL, '', '茶🍵'";
      expect(await rowsOf(sql)).toEqual([
        ["9007199254740993", "12345678901234567.89", "2031-05-01 03:00:00", "2031-05-01", null, "", "茶🍵"],
      ]);
    });

    it("names the columns of an empty result, repeated names too", async () => {
      const { columns, rows, truncated } = await run("SELECT n, n FROM farm.seeds WHERE n < 0");
      expect([columns.map((column) => column.name), rows, truncated]).toEqual([["n", "n"], [], false]);
      expect(columns[0].type).toMatch(/^int/);
    });

    it.each([
      ["SELECT n FROM farm.seeds", true],
      ["/* all */ WITH s AS (SELECT n FROM farm.seeds) SELECT * FROM s", true],
      ["(SELECT n FROM farm.seeds) UNION ALL (SELECT n FROM farm.seeds)", true],
      ["SELECT n FROM farm.seeds LIMIT 300", true],
      ["SELECT n FROM farm.seeds LIMIT 21", true],
      ["SELECT n FROM farm.seeds -- LIMIT 1", true],
      ["SELECT a.n FROM farm.seeds a, farm.seeds b, farm.seeds c, farm.seeds d LIMIT 9000000000", true],
      ["SELECT n FROM farm.seeds WHERE n <= 20", false],
    ])("gives 20 rows of %s", async (sql, truncated) => {
      const result = await run(sql);
      expect([result.rows.length, result.truncated]).toEqual([20, truncated]);
    });

    it("cuts only the result, not what it is computed from", async () => {
      expect(await rowsOf("SELECT count(*), sum(n) FROM (SELECT n FROM farm.seeds) s")).toEqual([["500", "125250"]]);
    });

    it("caps bytes, and does not take in a huge row", async () => {
      const wide = await run("SELECT repeat('茶', 50000) FROM farm.seeds", { maxRows: 200 });
      expect([wide.rows.length, wide.truncated]).toEqual([6, true]);
      const second = await run(`SELECT CASE WHEN n = 1 THEN 'small' ELSE ${engine.hugeCell} END FROM farm.seeds`);
      expect(second).toMatchObject({ rows: [["small"]], truncated: true });
      await expect(run(`SELECT ${engine.hugeCell}`)).rejects.toThrow("first row alone");
      expect(await rowsOf("SELECT 1")).toEqual([["1"]]);
    });

    it.each([
      "DELETE FROM farm.seeds",
      "CREATE TABLE farm.weeds (n int)",
      "DROP TABLE farm.seeds",
      "COMMIT; DELETE FROM farm.seeds",
      "SELECT 1\0",
    ])("fails %j, even for a superuser", async (sql) => {
      await expect(run(sql)).rejects.toMatchObject({ code: "query_failed" });
      expect(await rowsOf("SELECT count(*) FROM farm.seeds")).toEqual([["500"]]);
    });

    it("sees what was committed since the last query", async () => {
      await server.query("farm", "CREATE TABLE farm.fresh (n int)");
      expect(await rowsOf("SELECT count(*) FROM farm.fresh")).toEqual([["0"]]);
      await server.query("farm", "INSERT INTO farm.fresh VALUES (1)");
      expect(await rowsOf("SELECT count(*) FROM farm.fresh")).toEqual([["1"]]);
    });

    it("works in the asker's time zone, for that query alone", async () => {
      expect(await rowsOf(engine.localTime, { timeZone: "Asia/Tokyo" })).toEqual([["1970-01-01 09:00:00"]]);
      // Browsers still give this old name, which many servers no longer know.
      expect(await rowsOf(engine.localTime, { timeZone: "Asia/Calcutta" })).toEqual([["1970-01-01 05:30:00"]]);
      expect(await rowsOf(engine.localTime)).toEqual([["1970-01-01 00:00:00"]]);
    });

    it("estimates a cross join dearer than a lookup, without running it", async () => {
      const lookup = await estimateCost(source, "SELECT n FROM farm.seeds WHERE n = 1", limits);
      expect(lookup).toBeLessThan(100);
      expect(await estimateCost(source, endless, limits)).toSatisfy((cost) => cost > 1e9 && Number.isFinite(cost));
    });

    it("ends a slow query on the server at its time limit", async () => {
      await expect(run(endless, { timeoutMs: 200 })).rejects.toMatchObject({ code: "timeout" });
      await untilRunning(0);
    });

    it("ends a slow query on the server on Stop, and runs none after it", async () => {
      const stop = new AbortController();
      const outcome = run(endless, { signal: stop.signal }).catch((error) => error.code);
      await untilRunning(1);
      stop.abort();
      expect(await outcome).toBe("cancelled");
      await untilRunning(0);
      await expect(run("SELECT 1", { signal: stop.signal })).rejects.toMatchObject({ code: "cancelled" });
    });

    it("stops at once while a silent server is being connected to", async () => {
      const silent = createServer().listen(0, "127.0.0.1");
      await once(silent, "listening");
      const address = { ...parseAddress(server.url("farm")), port: silent.address().port };
      const pool = createPool(() => adapters[address.dialect].connect(address));
      const stop = new AbortController();
      const outcome = runOnPool(pool, { sql: "SELECT 1", catalog: source.catalog }, { ...limits, signal: stop.signal });
      const [socket] = await once(silent, "connection");
      stop.abort();
      await expect(outcome).rejects.toMatchObject({ code: "cancelled" });
      socket.destroy();
      silent.close();
    });

    it("serves others while one user floods it with slow queries", async () => {
      const stop = new AbortController();
      const flood = Array.from({ length: 9 }, () => run(endless, { signal: stop.signal }).catch((error) => error.code));
      await untilRunning(4);
      expect(await rowsOf("SELECT 1", { userId: "bo" })).toEqual([["1"]]);
      stop.abort();
      expect(new Set(await Promise.all(flood))).toEqual(new Set(["cancelled"]));
      await untilRunning(0);
    });

    it("gives one error, with no host or login, when the connection is lost under a query", async () => {
      const outcome = run(endless).catch((error) => error);
      await untilRunning(1);
      await server.query("farm", engine.kill((await running())[0][0]));
      expect(await outcome).toMatchObject({
        code: "unavailable",
        message: expect.not.stringMatching(/127|root|postgres/),
      });
      expect(await rowsOf("SELECT 1")).toEqual([["1"]]);
    });

    it("lives through a restart while its connections are idle", async () => {
      await Promise.all([run("SELECT 1"), run("SELECT 2"), run("SELECT 3")]);
      await server.restart();
      expect(await rowsOf("SELECT 1")).toEqual([["1"]]);
    });

    if (engine.program === "mariadb") {
      it("reads quotes and operators as the validator does, whatever the server's sql_mode", async () => {
        expect(await rowsOf(`SELECT "a", 'b\\'c', 1 || 0, NOT 1 BETWEEN -5 AND 5, '?'`)).toEqual([
          ["a", "b'c", "1", "0", "?"],
        ]);
      });

      it("takes a recursive query to its end", async () => {
        const sql =
          "WITH RECURSIVE s (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 3000) SELECT max(n) FROM s";
        expect(await rowsOf(sql)).toEqual([["3000"]]);
      });

      it("shows bytes as hex, and JSON and a long GROUP_CONCAT as whole text", async () => {
        const { rows, columns } = await run(
          "SELECT unhex('00FF'), json_object('a', '茶'), length(group_concat(n)) FROM seeds",
        );
        expect(rows).toEqual([["0x00FF", '{"a": "茶"}', "1891"]]);
        expect(columns[0].type).toBe("varbinary");
      });
      return;
    }

    it("gives other types as psql does, whatever the database's settings", async () => {
      const sql = `SELECT interval '2 days 5 hours', 'ab'::bytea, ARRAY[1, 2], '{"a": 1}'::jsonb, true, 'a\\', 'calm'::farm.mood`;
      const { rows, columns } = await run(sql);
      expect(rows).toEqual([["2 days 05:00:00", "\\x6162", "{1,2}", '{"a": 1}', "t", "a\\", "calm"]]);
      expect(columns.map(({ type }) => type)).toEqual([
        "interval",
        "bytea",
        "integer[]",
        "jsonb",
        "boolean",
        "text",
        "mood",
      ]);
    });

    it("lets a function find its tables, and resolves extensions' operators but no user's", async () => {
      expect(await rowsOf("TABLE farm.counted")).toEqual([["500"]]);
      await server.query("farm", "CREATE OPERATOR farm.+ (leftarg = text, rightarg = text, function = textcat)");
      await expect(run("SELECT 'a'::text + 'b'::text")).rejects.toThrow("does not exist");
      expect(await rowsOf("SELECT 'A'::public.citext = 'a'::public.citext")).toEqual([["t"]]);
    });

    it("passes on the database's message without its hint, and not at any length", async () => {
      const error = await run("SELECT nn FROM farm.seeds").catch((failure) => failure);
      expect([error.message, error.hint]).toEqual(['column "nn" does not exist', undefined]);
      await expect(run("SELECT repeat('x', 9000)::int")).rejects.toSatisfy(({ message }) => message.length < 600);
    });

    it("falls back to the offset of a time zone that the server does not know", async () => {
      // Intl knows this one from ICU alone.
      expect(await rowsOf(engine.localTime, { timeZone: "JST" })).toEqual([["1970-01-01 09:00:00"]]);
    });

    describeWith("pgbouncer", "through PgBouncer in transaction mode", () => {
      let bouncer: Awaited<ReturnType<typeof startPgbouncer>>;
      let pooled: Source;
      beforeAll(async () => {
        bouncer = await startPgbouncer(server.port);
        pooled = await saveSource("pooled", { url: bouncer.url("farm") }, systemActor);
      });
      afterAll(() => bouncer.stop());

      it("times out, and leaves no setting behind for the next client", async () => {
        await expect(execute(pooled, endless, { ...limits, timeoutMs: 200 })).rejects.toMatchObject({
          code: "timeout",
        });
        const other = new pg.Client(bouncer.url("farm"));
        await other.connect();
        expect((await other.query("SHOW statement_timeout")).rows).toEqual([{ statement_timeout: "0" }]);
        await other.end();
      });

      it("stops a query although the pool has no connection to spare", async () => {
        const stop = new AbortController();
        const outcome = execute(pooled, endless, { ...limits, signal: stop.signal }).catch((error) => error.code);
        await untilRunning(1);
        stop.abort();
        expect(await outcome).toBe("cancelled");
        await untilRunning(0);
        expect((await execute(pooled, "SELECT 1", limits)).rows).toEqual([["1"]]);
      });
    });
  });
}
