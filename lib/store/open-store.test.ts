import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withStore } from "@/e2e/support/store";
import { config, parseConfig } from "@/lib/config";
import { decrypt, encrypt } from "./encryption";
import { migrate } from "./migrate";
import { closeStore, openStore, tidyStore } from "./open-store";
import { storePool } from "./store";

withStore({ embedded: true });

test("the data folder and the secret are for their owner alone", () => {
  const modeOf = (name: string) => statSync(join(config().dataDir, name)).mode & 0o777;
  expect([modeOf("."), modeOf("secret")]).toEqual(process.platform === "win32" ? [0o666, 0o666] : [0o700, 0o600]);
});

test("a credential is sealed, and a changed one does not open", () => {
  const sealed = encrypt("pässword");
  expect(sealed).not.toContain("ssword");
  expect(decrypt(sealed)).toBe("pässword");
  const [key, nonce, , tag] = sealed.split(".");
  expect(() => decrypt([key, nonce, encrypt("other one").split(".")[2], tag].join("."))).toThrow();
});

test("tidying gives dead rows' room back", async () => {
  const size = async () => Number((await storePool().query("SELECT pg_relation_size('churn') AS n")).rows[0].n);
  await storePool().query("CREATE TABLE churn AS SELECT generate_series(1, 20000) AS n; DELETE FROM churn");
  expect(await size()).toBeGreaterThan(0);
  await tidyStore();
  expect(await size()).toBe(0);
});

test("a store from a newer release is refused", async () => {
  await storePool().query(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', '', '29990101000000_next')",
  );
  await expect(migrate(storePool())).rejects.toThrow(/does not know \(29990101000000_next\)/);
  await storePool().query("DELETE FROM _prisma_migrations WHERE id = 'x'");
});

test("a store that was written with another secret is refused", async () => {
  await storePool().query(`UPDATE settings SET value = value || '{"keyIds": ["other"]}' WHERE key = 'installation'`);
  await closeStore();
  await expect(openStore()).rejects.toThrow(/another secret/);
});

test("bad settings are named", () => {
  expect(() => parseConfig({ PORT: "eighty" })).toThrow(/^PORT/);
  expect(() => parseConfig({ ASKWARDEN_STORE_URL: "postgres://db/store" })).toThrow(/ASKWARDEN_SECRET: is required/);
  expect(parseConfig({ ASKWARDEN_HOST: "0.0.0.0", PORT: "8080", ASKWARDEN_MODEL: "" })).toMatchObject({
    url: "http://localhost:8080",
    model: undefined,
  });
});
