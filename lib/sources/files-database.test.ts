import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { closeSources } from "./close-sources";
import { estimateCost, execute } from "./execute";
import { saveBuiltInSource, tidyFilesDatabase, withFilesDatabase } from "./files-database";
import { updateSource } from "./registry";
import type { Source } from "./source";

const limits = { maxRows: 20, maxBytes: 100_000, timeoutMs: 30_000, userId: "ann" };
const endless = "SELECT count(*) FROM garden.seeds a, garden.seeds b, garden.seeds c, garden.seeds d, garden.seeds e";

describe("the embedded files database", () => {
  withStore({ embedded: true });
  let garden: Source;
  const rowsOf = async (sql, more = {}) => (await execute(garden, sql, { ...limits, ...more })).rows;

  beforeAll(async () => {
    await withFilesDatabase((client) =>
      client.query(`CREATE SCHEMA garden; CREATE SCHEMA other; CREATE TABLE other.notes (body text);
        CREATE TABLE garden.seeds AS SELECT generate_series(1, 500) AS n`),
    );
    garden = await saveBuiltInSource("garden", { schemas: ["garden"] }, systemActor);
  });
  afterAll(closeSources);

  it("shows a built-in source only its own schemas", () => {
    expect(garden).toMatchObject({ builtIn: true, catalog: { searchPath: ["garden"], tables: [{ name: "seeds" }] } });
  });

  it("keeps the version and an admin's settings when the source is saved again", async () => {
    const local = await updateSource("garden", { keepValuesLocal: true }, systemActor);
    const again = await saveBuiltInSource("garden", { schemas: ["garden"] }, systemActor);
    expect(again).toMatchObject({ version: local.version, keepValuesLocal: true });
  });

  it("caps rows, estimates cost, and goes on after an error", async () => {
    const cut = await execute(garden, "SELECT n FROM garden.seeds", { ...limits, timeZone: "Asia/Tokyo" });
    expect([cut.rows.length, cut.truncated, cut.columns]).toEqual([20, true, [{ name: "n", type: "integer" }]]);
    await expect(rowsOf("SELECT 1 / (n - 3) FROM garden.seeds")).rejects.toMatchObject({ code: "query_failed" });
    await expect(rowsOf("SELECT nothing")).rejects.toMatchObject({ code: "query_failed" });
    await expect(rowsOf("DELETE FROM garden.seeds")).rejects.toThrow("read-only");
    expect(await estimateCost(garden, "SELECT sum(n) FROM garden.seeds", limits)).toBeGreaterThan(1);
    await tidyFilesDatabase();
    expect(await rowsOf("SELECT sum(n) FROM garden.seeds")).toEqual([["125250"]]);
  });

  it("ends a query at its time limit, and loses no write before or behind it", async () => {
    const write = (body) =>
      withFilesDatabase(async (client) => {
        await client.query("BEGIN");
        await client.query("INSERT INTO other.notes VALUES ($1)", [body]);
        await new Promise((resolve) => setTimeout(resolve, 500));
        await client.query("COMMIT");
      });
    const outcomes = await Promise.allSettled([write("before"), rowsOf(endless, { timeoutMs: 100 }), write("behind")]);
    expect(outcomes).toMatchObject([{ status: "fulfilled" }, { reason: { code: "timeout" } }, { status: "fulfilled" }]);
    expect(await rowsOf("SELECT body FROM other.notes ORDER BY 1")).toEqual([["before"], ["behind"]]);
  });

  it("ends a query on Stop", async () => {
    await expect(rowsOf(endless, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject({ code: "cancelled" });
    expect(await rowsOf("SELECT 1")).toEqual([["1"]]);
  });

  it("refuses a row far past the limit, and goes on", async () => {
    const huge = rowsOf("SELECT repeat('x', 100000000)", { maxBytes: 1000, timeoutMs: 30_000 });
    await expect(huge).rejects.toThrow("The first row alone is larger");
    expect(await rowsOf("SELECT 1")).toEqual([["1"]]);
  });

  it("rolls back what a failed write left open", async () => {
    const failing = withFilesDatabase((client) => client.query("BEGIN; DELETE FROM garden.seeds; SELECT 1 / 0"));
    await expect(failing).rejects.toThrow("division by zero");
    expect(await rowsOf("SELECT count(*) FROM garden.seeds")).toEqual([["500"]]);
  });
});
