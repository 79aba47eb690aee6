import pg from "pg";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { startPostgres } from "@/e2e/support/postgres";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { parseAddress } from "../address";
import { tableKey } from "../catalog";
import { postgresAdapter } from "./adapter";

const script = `
  CREATE EXTENSION citext; CREATE EXTENSION pg_stat_statements;
  CREATE SCHEMA live; CREATE SCHEMA old; CREATE SCHEMA "a.b"; CREATE SCHEMA a;
  CREATE TABLE live.loans (id int PRIMARY KEY, fee numeric(10,2)); CREATE TABLE old.loans (id int, memo text);
  CREATE TABLE "a.b".c (n int); CREATE TABLE a."b.c" (n int);
  CREATE TYPE mood AS ENUM ('calm', 'cross'); CREATE DOMAIN temper AS mood; CREATE DOMAIN cents AS bigint;
  CREATE TABLE "KilnBatch" ("batchId" int PRIMARY KEY, gone int, mood temper NOT NULL, cost cents, tags text[], extra jsonb,
    email citext, fired timestamptz, domain text GENERATED ALWAYS AS (split_part(email::text, '@', 2)) STORED);
  ALTER TABLE "KilnBatch" DROP COLUMN gone;
  COMMENT ON TABLE "KilnBatch" IS 'One firing'; COMMENT ON COLUMN "KilnBatch".cost IS 'In cents';
  CREATE TABLE 茶园 ("2031年产量" int, "plot.code" text, a int, b int, PRIMARY KEY (b, a), UNIQUE ("plot.code") INCLUDE (a));
  CREATE UNIQUE INDEX ON 茶园 (a) WHERE b > 0; CREATE UNIQUE INDEX ON 茶园 (b, lower("plot.code"));
  CREATE TABLE visits (day date PRIMARY KEY, x int, y int, FOREIGN KEY (y, x) REFERENCES 茶园 (b, a)) PARTITION BY RANGE (day);
  CREATE TABLE visits_1 PARTITION OF visits FOR VALUES FROM ('2031-01-01') TO ('2032-01-01');
  CREATE TABLE visits_2 PARTITION OF visits DEFAULT;
  CREATE TABLE dues (loan int, other int) PARTITION BY LIST (loan);
  CREATE TABLE dues_1 PARTITION OF dues (loan REFERENCES live.loans, other REFERENCES live.loans) FOR VALUES IN (1);
  CREATE TABLE dues_2 PARTITION OF dues (loan REFERENCES live.loans) DEFAULT;
  CREATE TABLE tickets (day date REFERENCES visits);
  INSERT INTO visits (day) SELECT date '2030-01-01' + n FROM generate_series(1, 1000) n; ANALYZE visits;
  CREATE TABLE unanalysed WITH (autovacuum_enabled = off) AS SELECT generate_series(1, 100000) n;
  CREATE TABLE people (id int PRIMARY KEY, name text, ssn text UNIQUE); CREATE TABLE staff () INHERITS (people);
  CREATE VIEW names AS SELECT name FROM people WHERE id > 0;
  CREATE MATERIALIZED VIEW headcount AS SELECT count(*) AS n FROM people;
  CREATE VIEW whole AS SELECT id, to_jsonb(p) AS everything FROM people p;
  CREATE VIEW inner_view AS SELECT ssn FROM people; CREATE VIEW outer_view AS SELECT * FROM inner_view;
  CREATE VIEW by_extension AS SELECT 1 AS one FROM "KilnBatch" WHERE email = 'a';
  CREATE FUNCTION peek() RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT max(ssn) FROM people';
  CREATE VIEW by_function AS SELECT peek();
  CREATE VIEW by_xml AS SELECT query_to_xml('SELECT * FROM people', true, true, '')::text;
  CREATE VIEW by_stats AS SELECT most_common_vals::text FROM pg_stats;
  CREATE VIEW by_statistic AS SELECT stavalues1::text FROM pg_statistic;
  CREATE ROLE narrow LOGIN; GRANT SELECT ON outer_view, visits_1, tickets, old.loans TO narrow;
  GRANT SELECT (id, name) ON people TO narrow;`;

describeWith("postgres", "a PostgreSQL catalog", () => {
  let server: ScratchDatabase;
  let all: Awaited<ReturnType<typeof read>>;
  const read = async (login?) => {
    const connection = await postgresAdapter.connect(parseAddress(server.url("kiln", login)));
    const catalog = await connection.readCatalog().finally(connection.close);
    return { catalog, ...Object.fromEntries(catalog.tables.map((table) => [tableKey(table), table])) };
  };
  const names = (table) => table.columns.map((column) => column.name);

  beforeAll(async () => {
    server = await startPostgres();
    await server.create("kiln", script);
    all = await read();
  });
  afterAll(() => server.stop());

  it("keeps tables of one name apart, and leaves out two that would share a key", () => {
    expect([names(all["live.loans"]), names(all["old.loans"])]).toEqual([
      ["id", "fee"],
      ["id", "memo"],
    ]);
    expect(all["a.b.c"]).toBeUndefined();
  });

  it("has the search path and extensions' schemas, but not their tables", () => {
    expect(all.catalog).toMatchObject({ searchPath: ["public"], extensionSchemas: ["public"] });
    expect(all["public.pg_stat_statements"]).toBeUndefined();
  });

  it("reads types, domains, comments and generated columns", () => {
    expect(all["public.KilnBatch"]).toMatchObject({
      comment: "One firing",
      columns: [
        { name: "batchId", type: "integer", kind: "integer", nullable: false },
        { type: "public.temper", kind: "enum", enumValues: ["calm", "cross"], nullable: false },
        { kind: "integer", comment: "In cents", nullable: true },
        { type: "text[]", kind: "array" },
        { kind: "json" },
        { kind: "text" },
        { type: "timestamp with time zone", kind: "timestamp" },
        { generatedFrom: ["email"] },
      ],
    });
  });

  it("reads keys in their own order, and takes no partial or expression index for one", () => {
    expect(all["public.茶园"]).toMatchObject({ primaryKey: ["b", "a"], uniqueKeys: [["plot.code"]] });
    expect(all["public.visits"].foreignKeys).toEqual([
      { columns: ["y", "x"], table: "public.茶园", references: ["b", "a"] },
    ]);
    expect(all["public.tickets"].foreignKeys).toEqual([
      { columns: ["day"], table: "public.visits", references: ["day"] },
    ]);
  });

  it("gives a partitioned table the foreign keys that most of its partitions declare", () => {
    expect(all["public.dues"].foreignKeys).toEqual([{ columns: ["loan"], table: "live.loans", references: ["id"] }]);
  });

  it("marks partitions and children, and sizes tables without reading them", () => {
    expect(all["public.visits"]).toMatchObject({ kind: "partitioned", estimatedRows: 1000, isPartition: undefined });
    expect(all["public.visits_1"]).toMatchObject({ isPartition: true, parents: ["public.visits"] });
    expect(all["public.staff"]).toMatchObject({ isPartition: undefined, parents: ["public.people"] });
    expect(all["public.unanalysed"].estimatedRows).toBeGreaterThan(30_000);
  });

  it("does not wait for a locked table", async () => {
    const locker = new pg.Client(server.url("kiln"));
    await locker.connect();
    await locker.query("BEGIN; LOCK TABLE unanalysed, people, visits");
    expect((await read()).catalog.tables).toHaveLength(all.catalog.tables.length);
    await locker.end();
  });

  it("knows what views read, whole rows too", () => {
    expect(all["public.names"]).toMatchObject({
      kind: "view",
      reads: [{ table: "public.people", columns: ["id", "name"] }],
    });
    expect(all["public.headcount"]).toMatchObject({
      kind: "materialized-view",
      reads: [{ table: "public.people", columns: [] }],
    });
    expect(all["public.whole"].reads).toEqual([{ table: "public.people", columns: ["id", "name", "ssn"] }]);
    expect(all["public.by_extension"].reads).toEqual([{ table: "public.KilnBatch", columns: ["email"] }]);
  });

  it.each(["by_function", "by_xml", "by_stats", "by_statistic"])("cannot tell what %s reads", (view) => {
    expect(all[`public.${view}`].reads).toBe("unknown");
  });

  it("holds only what the login can read, and follows a view that it cannot", async () => {
    const seen = await read("narrow");
    expect(seen.catalog.tables.map((table) => table.name)).toEqual(["outer_view", "people", "tickets", "visits_1"]);
    expect(seen["public.people"]).toMatchObject({ columns: [{ name: "id" }, { name: "name" }], uniqueKeys: [] });
    expect(seen["public.outer_view"].reads).toEqual([{ table: "public.people", columns: ["ssn"] }]);
    expect(seen["public.tickets"].foreignKeys).toEqual([]);
    expect(seen["public.visits_1"].isPartition).toBeUndefined();
  });

  it("is the same, keys included, for the SELECT-only login of the GRANT script", async () => {
    await server.query("kiln", postgresAdapter.grantScript("kiln", ["public", "live", "old"]));
    expect((await read("askwarden_reader")).catalog).toEqual(all.catalog);
  });
});
