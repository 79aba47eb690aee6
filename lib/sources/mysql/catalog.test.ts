import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { startMariadb } from "@/e2e/support/mariadb";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { parseAddress } from "../address";
import { tableKey } from "../catalog";
import { createCollector } from "../collector";
import { mysqlAdapter } from "./adapter";

const script = `
  CREATE DATABASE kilnxa; CREATE TABLE kilnxa.people (id int, secret text);
  CREATE TABLE people (id int PRIMARY KEY, name varchar(20) NOT NULL COMMENT 'As given', ssn varchar(20) UNIQUE, born date,
    mood enum('calm', 'it''s, ok'), extra json, photo blob, tail char(4) AS (right(SSN, 4))) COMMENT 'Everyone';
  CREATE TABLE 茶园 (\`2031年产量\` decimal(10,2), a int, b int, PRIMARY KEY (b, a));
  CREATE TABLE visits (x int, y int, FOREIGN KEY (y, x) REFERENCES 茶园 (b, a));
  CREATE TABLE days (n int) PARTITION BY HASH (n) PARTITIONS 8;
  CREATE FUNCTION peek() RETURNS text READS SQL DATA RETURN (SELECT max(ssn) FROM people);
  CREATE VIEW names AS SELECT p.name AS ssn, extract(YEAR FROM p.born) AS y, 'from \`ssn\`' AS t FROM people p;
  CREATE VIEW joined AS SELECT count(*) AS n FROM (visits, days) JOIN (SELECT ssn FROM people) d ON d.ssn = x;
  CREATE VIEW with_cte AS WITH c AS (SELECT * FROM people) SELECT * FROM c;
  CREATE VIEW trimmed AS SELECT trim(BOTH 'x' FROM (SELECT max(ssn) FROM people)) AS t FROM visits, days;
  CREATE VIEW nested AS SELECT y FROM names;
  CREATE VIEW by_function AS SELECT peek() AS p;
  CREATE VIEW elsewhere AS SELECT kilnxa.secret FROM kilnxa.people kilnxa;
  CREATE USER plain@'%'; GRANT SELECT ON kiln_a.* TO plain@'%';
  CREATE USER narrow@'%'; GRANT SELECT (id, name) ON kiln_a.people TO narrow@'%';`;

describeWith("mariadb", "a MySQL catalog", () => {
  let server: ScratchDatabase;
  let all: Awaited<ReturnType<typeof read>>;
  const connect = (login?, database = "kiln_a") => mysqlAdapter.connect(parseAddress(server.url(database, login)));
  const read = async (login?, database?) => {
    const connection = await connect(login, database);
    const catalog = await connection.readCatalog().finally(connection.close);
    return { catalog, ...Object.fromEntries(catalog.tables.map((table) => [table.name, table])) };
  };

  beforeAll(async () => {
    server = await startMariadb();
    await server.create("kiln_a", script);
    all = await read();
  });
  afterAll(() => server.stop());

  it("is the address's database, or every database if it names none", async () => {
    expect(all.catalog.searchPath).toEqual(["kiln_a"]);
    expect(new Set(all.catalog.tables.map((table) => table.schema))).toEqual(new Set(["kiln_a"]));
    const { catalog } = await read(undefined, "");
    expect(catalog.tables.map(tableKey).filter((key) => key.endsWith(".people"))).toEqual([
      "kiln_a.people",
      "kilnxa.people",
    ]);
  });

  it("reads types, comments and generated columns", () => {
    expect(all.people).toMatchObject({
      comment: "Everyone",
      columns: [
        { name: "id", kind: "integer", nullable: false },
        { type: "varchar(20)", kind: "text", comment: "As given" },
        { nullable: true, comment: undefined },
        { kind: "date" },
        { kind: "enum", enumValues: ["calm", "it's, ok"] },
        { kind: "json" },
        { kind: "binary" },
        { generatedFrom: ["ssn"] },
      ],
    });
    expect(all.茶园.columns[0]).toMatchObject({ name: "2031年产量", kind: "decimal" });
    expect(all.catalog.tables.filter((table) => table.name.startsWith("days"))).toHaveLength(1);
  });

  it("finds keys for a SELECT-only login, which cannot see into views", async () => {
    const seen = await read("plain");
    expect(seen.people).toMatchObject({ primaryKey: ["id"], uniqueKeys: [["ssn"]], columns: all.people.columns });
    expect(seen.visits.foreignKeys).toEqual([{ columns: ["y", "x"], table: "kiln_a.茶园", references: ["b", "a"] }]);
    expect(seen.names.reads).toBe("unknown");
  });

  it("knows what views read", () => {
    expect(all.names).toMatchObject({ kind: "view", comment: undefined });
    expect(all.names.reads).toEqual([{ table: "kiln_a.people", columns: ["name", "born"] }]);
    expect(all.trimmed.reads).toContainEqual({ table: "kiln_a.people", columns: ["ssn"] });
    expect(all.trimmed.reads).toHaveLength(3);
    expect(all.nested.reads).toEqual([{ table: "kiln_a.names", columns: ["y"] }]);
    expect(all.with_cte.reads).toEqual([
      { table: "kiln_a.people", columns: all.people.columns.map(({ name }) => name) },
    ]);
    expect(Object.fromEntries(all.joined.reads.map(({ table, columns }) => [table, columns]))).toEqual({
      "kiln_a.visits": ["x"],
      "kiln_a.days": [],
      "kiln_a.people": ["ssn"],
    });
  });

  it.each(["by_function", "elsewhere"])("cannot tell what %s reads", (view) => {
    expect(all[view].reads).toBe("unknown");
  });

  it("holds only what the login can read, and keeps the login's name out of errors", async () => {
    const { catalog } = await read("narrow");
    expect(catalog.tables).toMatchObject([{ name: "people", columns: [{ name: "id" }, { name: "name" }] }]);
    const connection = await connect("narrow");
    const query = { sql: "SELECT ssn FROM people", catalog, maxRows: 1, timeoutMs: 5000 };
    await expect(connection.read(query, createCollector(1, 100))).rejects.toThrow(/^The source's login may not read/);
    connection.close();
  });

  it("gives the GRANT script's login this database and its views, and not one whose name is like it", async () => {
    await server.query("", mysqlAdapter.grantScript("kiln_a", ["kiln_a"]));
    const seen = await read("askwarden_reader:choose-a-password", "");
    expect(new Set(seen.catalog.tables.map((table) => table.schema))).toEqual(new Set(["kiln_a"]));
    expect(seen.names.reads).toEqual(all.names.reads);
  });
});
