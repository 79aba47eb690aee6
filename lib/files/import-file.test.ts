import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import iconv from "iconv-lite";
import sqlite from "node-sqlite3-wasm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type ApiClient, apiClient } from "@/e2e/support/api-client";
import { describeWith } from "@/e2e/support/describe-with";
import { storedText } from "@/e2e/support/people";
import { startPostgres } from "@/e2e/support/postgres";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { runSql } from "@/e2e/support/scripted-model";
import { withSkillsWorld } from "@/e2e/support/skills-world";
import { config } from "@/lib/config";
import { closeFilesDatabase, withFilesDatabase } from "@/lib/sources/files-database";
import { incomingFolder } from "./read-upload";
import { sweepImports } from "./staging";

const put = (user: ApiClient, name: string, content: string | Buffer) =>
  user.call("PUT", `/files/${name}`, Buffer.from(content));
const query = (user: ApiClient, sql: string) => user.call("POST", "/sql", { source: "files", sql });
const rowsOf = async (user: ApiClient, sql: string) => (await user.must("POST", "/sql", { source: "files", sql })).rows;
const staged = async () => {
  const sql = "SELECT tablename FROM pg_tables WHERE schemaname = 'askwarden_staging'";
  return (await withFilesDatabase((client) => client.query(sql))).rows;
};
const manyRows = `n,note\n${Array.from({ length: 120_000 }, (_, n) => `${n},${"x".repeat(50)}\n`).join("")}`;

describeWith("postgres", "files", () => {
  const world = withSkillsWorld();
  const uploader = (policy = {}) => world.member({ permissions: ["ask", "sql", "upload"], sources: {}, ...policy });

  describe("in the embedded database", () => {
    // The store stays open on its server; without its address, the files database is the embedded one.
    beforeAll(() => {
      const { storeUrl } = config();
      config().storeUrl = undefined;
      return () => closeFilesDatabase().then(() => Object.assign(config(), { storeUrl }));
    });

    test("someone else's stopped query does not ruin an import", async () => {
      const hasty = await uploader({ timeoutMs: 100 });
      await put(hasty, "slow.csv", `n\n${"1\n".repeat(2000)}`);
      const importing = put(world.admin, "many.csv", manyRows);
      await expect.poll(async () => (await staged()).length, { interval: 10, timeout: 20_000 }).toBe(1);
      const stopped = await query(hasty, "SELECT count(*) FROM slow a, slow b, slow c");
      expect(stopped.body.error.code).toBe("timeout");
      expect((await importing).status).toBe(200);
      expect(await rowsOf(world.admin, "SELECT count(*), count(DISTINCT n) FROM many")).toEqual([["120000", "120000"]]);
    }, 60_000);
  });

  describe("on a server", () => {
    let server: ScratchDatabase;
    beforeAll(async () => {
      server = await startPostgres();
      config().filesUrl = await server.create("files");
    });
    afterAll(async () => {
      await closeFilesDatabase();
      await server.stop();
    });

    test("two people's files of one name stay apart, until a role is given one", async () => {
      const ann = await uploader();
      await world.admin.must("PUT", "/users/bo@example.com", { role: ann.role });
      const { token } = await world.admin.must("POST", "/users/bo@example.com/tokens", {});
      const bo = apiClient(world.url, token);
      const [{ body }] = await Promise.all([put(ann, "sales.csv", "n\n1"), put(bo, "sales.csv", "n\n2")]);
      const { schema } = body.tables[0];
      const anns = `SELECT n FROM ${schema}.sales`;
      expect(await rowsOf(ann, "SELECT n FROM sales")).toEqual([["1"]]);
      expect(await rowsOf(bo, "SELECT n FROM sales")).toEqual([["2"]]);
      expect((await ann.must("GET", "/files/sales.csv")).tables[0]).not.toHaveProperty("rows");
      expect((await query(bo, anns)).status).toBe(403);
      expect((await bo.call("DELETE", `/files/sales.csv?schema=${schema}`)).status).toBe(404);
      expect((await bo.must("GET", "/files")).files).toMatchObject([{ owner: "bo@example.com" }]);
      expect(await rowsOf(world.admin, anns)).toEqual([["1"]]);

      const reader = await world.member({
        permissions: ["sql"],
        sources: { files: { tables: { [`${schema}.sales`]: {} } } },
      });
      await put(ann, "sales.csv", "n\n3");
      expect(await rowsOf(reader, anns)).toEqual([["3"]]);
      expect((await put(reader, "x.csv", "n\n1")).status).toBe(403);
      await world.admin.must("DELETE", `/files/sales.csv?schema=${schema}`);
      expect((await query(reader, anns)).status).toBe(403);
    });

    test("a failed replacement changes nothing and leaves nothing", async () => {
      await put(world.admin, "kept.csv", 'note\n"a\\b\tc\n\\."');
      expect((await put(world.admin, "kept.csv", `${manyRows}1,2,3`)).body.error.message).toContain("Row 120002");
      const asked = await put(world.admin, "kept.csv", "visited,n\n03/04/2026,1");
      expect(asked).toMatchObject({ status: 422, body: { error: { message: expect.stringContaining('"visited"') } } });
      expect(await rowsOf(world.admin, "SELECT * FROM kept")).toEqual([["a\\b\tc\n\\."]]);
      expect([await staged(), readdirSync(incomingFolder())]).toEqual([[], []]);
    });

    test("the model is told the units and the values of the file as it is now, and of no other", async () => {
      const user = await uploader();
      const promptOf = async () => {
        world.model.script(runSql("SELECT 城镇, 人数 FROM towns"), "好。");
        const before = world.model.requests.length;
        await user.must("POST", "/ask", { question: "各城镇有多少人？", source: "files/towns.csv" });
        return JSON.stringify(world.model.requests[before]);
      };
      await put(user, "other.csv", "unrelated\n1");
      await put(user, "towns.csv", iconv.encode("城镇,人数\n青石,12", "gbk"));
      await user.must("PATCH", "/files/towns.csv", {
        tables: { towns: { columns: { 人数: { unit: "万人", definition: "常住人口's" } } } },
      });
      expect(await promptOf()).toContain("青石");
      await put(user, "towns.csv", "城镇,人数\n白沙,15");
      const prompt = await promptOf();
      expect(prompt).toMatch(/白沙.*常住人口's; unit: 万人/);
      expect(prompt).not.toMatch(/青石|unrelated/);
    });

    test("a SQLite file gives its tables, values and keys", async () => {
      const path = join(world.folder, "pets.db");
      const database = new sqlite.Database(path);
      database.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
        CREATE TABLE Owner (OwnerID INTEGER PRIMARY KEY, Name TEXT); CREATE VIEW v AS SELECT 1;
        CREATE TABLE Pet (owner REFERENCES owner, weight REAL, born TEXT, photo BLOB);
        INSERT INTO Owner VALUES (9007199254740993, 'Total'), (2, ''), (3, NULL);
        INSERT INTO Pet VALUES (2, 1.234, '2026-03-04', x'00ff')`);
      database.close();
      const { body } = await put(world.admin, "pets.db", readFileSync(path));
      expect(body.tables).toMatchObject([{ table: "owner" }, { table: "pet" }]);
      expect(await rowsOf(world.admin, "SELECT ownerid, name FROM owner ORDER BY 1")).toEqual([
        ["2", ""],
        ["3", null],
        ["9007199254740993", "Total"],
      ]);
      expect(await rowsOf(world.admin, "SELECT weight * 2, born + 1, photo FROM pet")).toEqual([
        ["2.468", "2026-03-05", "\\x00ff"],
      ]);
      const { tables } = await world.admin.must("GET", "/sources/files/tables?q=pet");
      expect(tables[0].foreignKeys).toMatchObject([{ columns: ["owner"], references: ["ownerid"] }]);
      expect((await put(world.admin, "pets.db", readFileSync(path))).status).toBe(200);
    });

    test("an admin imports from a signed address, which is never recorded", async () => {
      const blobs = createServer(({ url = "" }, response) => {
        if (url.startsWith("/share")) response.writeHead(302, { location: "/blob?sig=S3CRET" }).end();
        else if (url.startsWith("/huge")) response.writeHead(200, { "content-length": 2e9 }).write("a");
        else response.writeHead(url === "/blob?sig=S3CRET" ? 200 : 403).end("n\n7");
      });
      await once(blobs.listen(0, "127.0.0.1"), "listening");
      const fetched = (user: ApiClient, path: string) =>
        user.call("POST", "/files", {
          url: `http://127.0.0.1:${(blobs.address() as AddressInfo).port}${path}?sig=S3CRET`,
        });
      const replies = [
        await fetched(world.admin, "/share/my%20blob.csv"),
        await fetched(world.admin, "/S3CRET"),
        await fetched(world.admin, "/huge.csv"),
        await fetched(await uploader(), "/share/a.csv"),
      ];
      blobs.close().closeAllConnections();
      expect(replies.map(({ status }) => status)).toEqual([200, 422, 413, 403]);
      expect(await rowsOf(world.admin, "SELECT n FROM my_blob")).toEqual([["7"]]);
      expect(await storedText()).toContain("my blob.csv");
      expect(JSON.stringify(replies) + (await storedText())).not.toContain("S3CRET");
    });

    test("the command line asks, then imports", async () => {
      const path = join(world.folder, "visits.csv");
      writeFileSync(path, "visited,n\n03/04/2026,1\n05/06/2026,2\nTotal,3");
      const env = { ...process.env, ASKWARDEN_URL: world.url, ASKWARDEN_TOKEN: world.admin.token };
      const run = (...more: string[]) =>
        promisify(execFile)(process.execPath, ["bin/askwarden.mjs", "import", path, ...more], { env });
      await expect(run()).rejects.toThrow("dates=day-first");
      expect((await run("--dates", "month-first")).stdout).toContain("Left out row 4 (total)");
      expect(await rowsOf(world.admin, "SELECT min(visited) FROM visits")).toEqual([["2026-03-04"]]);
    });

    test("what a dead server left is swept, and an import under way is not", async () => {
      const fresh = `t${Date.now()}_a_0`;
      await server.query(
        "files",
        `CREATE TABLE askwarden_staging.t1_a_0 (); CREATE TABLE askwarden_staging.${fresh} ()`,
      );
      await sweepImports();
      expect(await staged()).toEqual([{ tablename: fresh }]);
    });
  });
});
