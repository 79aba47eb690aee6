import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Writable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { startPostgres } from "@/e2e/support/postgres";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { listEvents } from "@/lib/audit/list-events";
import { record } from "@/lib/audit/record";
import { verifyLog } from "@/lib/audit/verify";
import { config } from "@/lib/config";
import { closeSources } from "@/lib/sources/close-sources";
import { withFilesDatabase } from "@/lib/sources/files-database";
import { closeStore, openStore } from "@/lib/store/open-store";
import { writeSetting } from "@/lib/store/settings";
import { store, storePool } from "@/lib/store/store";
import { loadDemo } from "../demo/load-demo";
import { writeBackupFile } from "./backup-file";
import { makeBackup } from "./make-backup";
import { restoreBackup } from "./restore-backup";
import { listTables } from "./tables";

const secret = "the secret of the backup's tests";
const uploads = "u_0123456789abcdef";
const awkward = `
  CREATE SCHEMA ${uploads};
  CREATE TABLE ${uploads}."销售 ""x""" ("it's" text, n numeric UNIQUE, f float8, b bytea, at timestamptz, list text[]);
  COMMENT ON COLUMN ${uploads}."销售 ""x"""."it's" IS E'a \\\\ and a '';';
  INSERT INTO ${uploads}."销售 ""x""" VALUES
    (E'a\\n\\r\\u2028\\\\N😀', 12345678901234567890.10, 0.1::float8 + 0.2, '\\x00ff', '2024-02-29 01:02:03.000004+08', '{"",NULL}'),
    ('', 'NaN', '-Infinity', '', 'infinity', '{}'), (repeat('wide', 1500000), NULL, NULL, NULL, NULL, NULL)`;

/** Each table's definition, and a digest of its rows. */
async function contentsOf(client, schemas?) {
  const contents = {};
  for (const table of await listTables(client, schemas)) {
    if (/^audit_/.test(table.name)) continue;
    const sql = `SELECT md5(string_agg(t::text, '' ORDER BY t::text COLLATE "C")) FROM ${table.name} t`;
    contents[table.name] = { ...table, rows: (await client.query(sql)).rows };
  }
  return contents;
}

const everything = async () => ({
  store: await contentsOf(storePool()),
  files: await withFilesDatabase((client) => contentsOf(client, ["shop", "starter", uploads])),
});

describeWith("postgres", "a backup", () => {
  config().secret = secret;
  const world = withStore({ embedded: true });
  const path = (name) => join(world.folder, name);
  let postgres;
  let before;
  let targets = 0;

  async function aimAtNewDatabases() {
    await closeSources();
    await closeStore();
    const name = `target${++targets}`;
    const [storeUrl, filesUrl] = [await postgres.create(name), await postgres.create(`${name}_files`)];
    Object.assign(config(), { secret, storeUrl, filesUrl, dataDir: path(name) });
    return name;
  }
  const tablesIn = (database) => postgres.query(database, "SELECT relname FROM pg_stat_user_tables");

  beforeAll(async () => {
    postgres = await startPostgres({ settings: () => ({ datestyle: "ISO, DMY" }) });
    config().demo = true;
    await loadDemo();
    await withFilesDatabase((client) => client.query(awkward));
    await writeSetting("null", { text: "null", none: null });
    before = await everything();
    let isBusy = true;
    const writing = (async () => {
      while (isBusy) await record({ actor: systemActor, kind: "auth", details: { action: "meanwhile" } });
    })();
    await writeFile(path("whole"), (await makeBackup(systemActor)).content);
    isBusy = false;
    await writing;
  });
  afterAll(async () => {
    await closeSources();
    await closeStore();
    await postgres.stop();
  });

  test("is on record, holds no secret, and leaves no file on the server", async () => {
    const { events } = await listEvents({ kind: "admin", limit: 1 });
    expect(events).toMatchObject([{ action: "backup.make", outcome: "ok", bytes: readFileSync(path("whole")).length }]);
    expect(gunzipSync(readFileSync(path("whole"))).includes(secret)).toBe(false);
    expect(readdirSync(config().dataDir).filter((name) => name.startsWith("backup"))).toEqual([]);
    await expect(restoreBackup(path("whole"))).rejects.toThrow("data folder is not empty");
  });

  test("moves an embedded installation to PostgreSQL, value for value, with its chain whole", async () => {
    await aimAtNewDatabases();
    await restoreBackup(path("whole"));
    await openStore();
    expect(await everything()).toEqual(before);
    expect(before.files["shop.orders"].indexes).toHaveLength(2);
    expect(await verifyLog()).toMatchObject({ ok: true });
    expect((await listEvents({ kind: "admin", limit: 1 })).events).toMatchObject([{ action: "backup.restore" }]);
    const [{ next }] = await store().$queryRaw`SELECT nextval('sources_version_seq')::int AS next`;
    expect(next).toBeGreaterThan((await store().source.aggregate({ _max: { version: true } }))._max.version);
    await expect(storePool().query("DELETE FROM audit_links")).rejects.toThrow();
  });

  test("is refused by a store or a files database that is not empty", async () => {
    const used = { ...config() };
    const name = await aimAtNewDatabases();
    const fresh = { ...config() };
    config().storeUrl = used.storeUrl;
    await expect(restoreBackup(path("whole"))).rejects.toThrow("store is not empty");
    Object.assign(config(), { storeUrl: fresh.storeUrl, filesUrl: used.filesUrl });
    await expect(restoreBackup(path("whole"))).rejects.toThrow("files database is not empty");
    config().filesUrl = undefined;
    await expect(restoreBackup(path("whole"))).rejects.toThrow("no place for them");
    expect([await tablesIn(name), await tablesIn(`${name}_files`)]).toEqual([[], []]);
  });

  test("is refused if it is cut, damaged, changed or another secret's, and nothing is made", async () => {
    const name = await aimAtNewDatabases();
    const whole = readFileSync(path("whole"));
    const text = gunzipSync(whole).toString();
    const zipped = (changed) => gzipSync(changed, { level: 1 });
    const broken = [
      Buffer.alloc(0),
      whole.subarray(0, whole.length / 2),
      whole.subarray(0, -4),
      Buffer.from(whole).fill(0, 5000, 5010),
      zipped(text.slice(0, text.lastIndexOf('{"seal"'))),
      zipped(text.replace("North", "South")),
      zipped(`${text}{"database":"store","sql":"SELECT 1"}\n`),
      zipped("a,b\n"),
    ];
    for (const bytes of broken) {
      writeFileSync(path("broken"), bytes);
      await expect(restoreBackup(path("broken"))).rejects.toThrow(/is not a (whole )?backup/);
    }
    config().secret = secret.toUpperCase();
    await expect(restoreBackup(path("whole"))).rejects.toThrow("another secret");
    config().secret = undefined;
    await expect(restoreBackup(path("whole"))).rejects.toThrow("none was given");
    expect([await tablesIn(name), existsSync(path(name))]).toEqual([[], false]);
  });

  test("leaves nothing behind when the load fails halfway", async () => {
    const name = await aimAtNewDatabases();
    const failLate = (table) => {
      if (table.startsWith(uploads)) throw new Error("halfway");
    };
    await expect(restoreBackup(path("whole"), failLate)).rejects.toThrow("halfway");
    expect([await tablesIn(name), await tablesIn(`${name}_files`)]).toEqual([[], []]);
  });

  test("fails, and does not hang, when its disk is full", async () => {
    const full = new Writable({ write: (_chunk, _encoding, done) => done(new Error("ENOSPC")) });
    const fill = async (write) => {
      for (let batch = 0; batch < 100; batch++) await write([[readFileSync(path("whole"), "base64")]]);
    };
    await expect(writeBackupFile(full, {}, fill)).rejects.toThrow("ENOSPC");
  });
});
