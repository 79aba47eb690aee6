import { afterAll, expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { listEvents } from "@/lib/audit/list-events";
import { config } from "@/lib/config";
import { store } from "@/lib/store/store";
import { closeSources } from "./close-sources";
import { execute } from "./execute";
import { hasFilesDatabase, saveBuiltInSource, withFilesDatabase } from "./files-database";
import { grantScriptOf } from "./grant-script";
import { overviewOf, tablePage } from "./overview";
import { refreshAllSources } from "./refresh";
import { deleteSource, findSource, listSources, refreshSource, saveSource, updateSource } from "./registry";

const limits = { maxRows: 20, maxBytes: 1000, timeoutMs: 5000, userId: "ann" };

describeWith("postgres", "the registry of sources", () => {
  const world = withStore();
  afterAll(closeSources);
  const add = async (name, script = "CREATE TABLE t (n int)", more = {}) =>
    saveSource(name, { url: await world.postgres.create(name, script), ...more }, systemActor);
  const eventsOf = async (subject) =>
    (await listEvents({ kind: "admin", limit: 1000 })).events.filter((event) => event.subject === subject);

  it("keeps the password out of the source, the store and the log", async () => {
    await world.postgres.create("secretive");
    const url = `${world.postgres.url("secretive", "postgres:hunter2")}?password=hunter2`;
    const source = await saveSource("secretive", { url }, systemActor);
    await updateSource("secretive", { description: "Quiet" }, systemActor);
    const events = await eventsOf("secretive");
    expect(source.address).toBe(world.postgres.url("secretive"));
    expect(events[0]).toMatchObject({ outcome: "ok", before: { description: null }, after: { description: "Quiet" } });
    expect(JSON.stringify([source, events, await store().source.findMany()])).not.toContain("hunter2");
  });

  it("raises the version only on a real change, and never uses one twice", async () => {
    const first = await add("steady");
    const url = world.postgres.url("steady");
    await world.postgres.query("steady", "INSERT INTO t VALUES (1), (2); ANALYZE");
    expect((await refreshSource("steady", systemActor)).version).toBe(first.version);
    expect((await saveSource("steady", { url }, systemActor)).catalog).toBe(first.catalog);

    await world.postgres.query("steady", "ALTER TABLE t ADD m int");
    const wider = await refreshSource("steady", systemActor);
    expect(wider.catalog.tables[0].columns).toHaveLength(2);
    const local = await updateSource("steady", { keepValuesLocal: true }, systemActor);
    await deleteSource("steady", systemActor);
    expect(await findSource("steady")).toBeUndefined();
    const again = await saveSource("steady", { url }, systemActor);
    expect(new Set([first, wider, local, again].map((source) => source.version)).size).toBe(4);
  });

  it("sees another replica's change at the next call", async () => {
    await add("shared");
    await store().source.update({ where: { name: "shared" }, data: { functions: ["a.b"], version: 1_000_000 } });
    expect((await listSources()).find((source) => source.name === "shared")).toMatchObject({ functions: ["a.b"] });
  });

  it("keeps its target and settings under another login, and runs no old query on another database", async () => {
    const before = await add("moving", "CREATE ROLE mover LOGIN SUPERUSER", { keepValuesLocal: true });
    const relogged = await updateSource("moving", { url: world.postgres.url("moving", "mover") }, systemActor);
    expect(relogged).toMatchObject({ target: before.target, keepValuesLocal: true });
    expect((await execute(relogged, "SELECT current_user", limits)).rows).toEqual([["mover"]]);
    const moved = await saveSource("moving", { url: await world.postgres.create("moved") }, systemActor);
    expect(moved.target).not.toBe(before.target);
    await expect(execute(before, "SELECT 1", limits)).rejects.toMatchObject({ code: "unavailable" });
  });

  it("changes nothing when the new address does not work", async () => {
    const before = await add("kept");
    const tlsOnly = `${world.postgres.url("kept")}?sslmode=require`;
    await expect(saveSource("kept", { url: tlsOnly }, systemActor)).rejects.toThrow("does not offer TLS");
    expect(await findSource("kept")).toEqual(before);
    expect((await eventsOf("kept"))[0].outcome).toBe("failed");
  });

  it("refuses the store under any name, to any login, and a copy of it", async () => {
    await world.postgres.create("copy", "CREATE TABLE sources (encrypted_address text, catalog_digest text)");
    await world.postgres.query("postgres", "CREATE ROLE nobody LOGIN");
    const urls = [world.postgres.url("store", "nobody").replace("127.0.0.1", "localhost"), world.postgres.url("copy")];
    for (const url of urls) await expect(saveSource("mine", { url }, systemActor)).rejects.toThrow("own store");
    expect(await findSource("mine")).toBeUndefined();
  });

  it("refreshes on schedule past a source that is down, which keeps its catalog and says why", async () => {
    await add("down");
    await add("up");
    await world.postgres.query("postgres", "ALTER DATABASE down RENAME TO away");
    await world.postgres.query("up", "CREATE TABLE u (n int)");
    await store().source.updateMany({ data: { refreshedAt: new Date(0) } });
    await refreshAllSources(systemActor);
    const down = await findSource("down");
    expect(down).toMatchObject({
      problem: expect.stringContaining("no database named down"),
      catalog: { tables: [{}] },
    });
    await expect(execute(down, "SELECT 1", limits)).rejects.toMatchObject({ code: "unavailable" });
    expect((await findSource("up")).catalog.tables).toHaveLength(2);
    expect((await eventsOf("up"))[0]).toMatchObject({ action: "source.refresh", changed: true });

    await world.postgres.query("postgres", "ALTER DATABASE away RENAME TO down");
    expect((await refreshSource("down", systemActor)).problem).toBeUndefined();
  });

  it("lists a partitioned table once, finds tables by a column, and quotes names in the GRANT script", async () => {
    const source = await add(
      "big/one",
      `CREATE SCHEMA "o""dd"; CREATE TABLE "o""dd".a (fee int);
      CREATE TABLE p (n int) PARTITION BY LIST (n); CREATE TABLE p1 PARTITION OF p DEFAULT`,
    );
    expect(overviewOf(source)).toMatchObject({ tableCount: 2, schemas: ['o"dd', "public"] });
    expect(tablePage(source, { q: "FEE", offset: 0, limit: 5 })).toMatchObject({ total: 1, tables: [{ name: "a" }] });
    expect(grantScriptOf(source)).toMatch(/ON DATABASE "big\/one" [\s\S]* SCHEMA "o""dd" /);
  });

  it("has a files database only once one is set, and it may not be the store", async () => {
    expect(hasFilesDatabase()).toBe(false);
    config().filesUrl = world.postgres.url("store");
    await expect(withFilesDatabase(async () => {})).rejects.toThrow("own store");
    await closeSources();

    config().filesUrl = await world.postgres.create("files");
    await withFilesDatabase((client) => client.query("CREATE SCHEMA demo; CREATE TABLE demo.t AS SELECT 7 AS n"));
    const demo = await saveBuiltInSource("demo", { schemas: ["demo"] }, systemActor);
    expect((await execute(demo, "SELECT n FROM demo.t", limits)).rows).toEqual([["7"]]);
    await add("taken");
    await expect(saveBuiltInSource("taken", { schemas: ["demo"] }, systemActor)).rejects.toMatchObject({
      code: "conflict",
    });
  });
});
