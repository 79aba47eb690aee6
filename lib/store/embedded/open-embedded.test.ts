import { fsyncSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { prepared } from "../prepared";
import { type Embedded, openEmbedded } from "./open-embedded";
import { startPglite } from "./start-pglite";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, fsyncSync: vi.fn(fs.fsyncSync) };
});

const scratch = mkdtempSync(join(tmpdir(), "askwarden-embedded-"));
const folder = join(scratch, "store");
let database: Embedded;
const count = async () => (await database.pool.query("SELECT count(*)::int AS n FROM notes")).rows[0].n;

beforeAll(async () => {
  mkdirSync(`${folder}.new`, { recursive: true });
  writeFileSync(join(`${folder}.new`, "PG_VERSION"), "left by a kill during creation");
  database = await openEmbedded(folder);
  await database.pool.query("CREATE TABLE notes (id int PRIMARY KEY)");
});
afterAll(async () => {
  await database.close();
  rmSync(scratch, { recursive: true });
});

test("a second opening of the folder is refused", async () => {
  await expect(openEmbedded(folder)).rejects.toThrow(/Another Askwarden is using/);
});

test("a new connection inherits neither a transaction nor a prepared statement", async () => {
  const insert = prepared("INSERT INTO notes VALUES ($1)");
  for (const id of [1, 2]) {
    const client = await database.pool.connect();
    await client.query("BEGIN");
    await client.query(insert, [id]);
    client.release(true);
  }
  expect(await count()).toBe(0);
});

test("values far larger than a message come back whole", async () => {
  const text = "长".repeat(1_000_000);
  expect((await database.pool.query("SELECT $1::text AS text", [text])).rows[0].text === text).toBe(true);
});

test("failed queries between concurrent writes lose none of them", async () => {
  const inserts = Array.from({ length: 60 }, (_, n) => database.pool.query("INSERT INTO notes VALUES ($1)", [n >> 1]));
  const settled = await Promise.allSettled(inserts);
  expect(settled.filter(({ status }) => status === "fulfilled")).toHaveLength(30);
  expect(await count()).toBe(30);
});

test("a kill ends a query that nothing else can, and keeps every commit", async () => {
  await database.pool.query("INSERT INTO notes VALUES (100)");
  const before = await count();
  const endless = database.pool.query("SELECT count(*) FROM (SELECT generate_series(1, 1e12::bigint)) AS n");
  const ended = expect(endless).rejects.toThrow();
  await database.kill();
  await ended;
  database = await openEmbedded(folder);
  expect(await count()).toBe(before);
});

test("every commit reaches the disk, and the log and temporary files are bounded", async () => {
  await database.close();
  const db = await startPglite(folder);
  vi.mocked(fsyncSync).mockClear();
  for (let id = 200; id < 205; id++) await db.query("INSERT INTO notes VALUES ($1)", [id]);
  expect(vi.mocked(fsyncSync).mock.calls.length).toBeGreaterThanOrEqual(5);
  const limits = "SELECT current_setting('max_wal_size') AS wal, current_setting('temp_file_limit') AS temp";
  expect((await db.query(limits)).rows).toEqual([{ wal: "256MB", temp: "2GB" }]);
  await db.close();
});
