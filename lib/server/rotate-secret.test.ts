import pg from "pg";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { writeCheckpoint } from "@/lib/audit/checkpoints";
import { verifyEvidence } from "@/lib/audit/evidence/verify-evidence";
import { writeEvidence } from "@/lib/audit/evidence/write-evidence";
import { listEvents } from "@/lib/audit/list-events";
import { readRetention, saveRetention } from "@/lib/audit/retention";
import { ownPublicKeys, pemOf, publicKeysIn } from "@/lib/audit/signatures";
import { verifyLog } from "@/lib/audit/verify";
import { config } from "@/lib/config";
import { closeSources } from "@/lib/sources/close-sources";
import { refreshSource, saveSource } from "@/lib/sources/registry";
import { decrypt, encrypt } from "@/lib/store/encryption";
import { keyedDigest, keyId } from "@/lib/store/keys";
import { closeStore, openStore } from "@/lib/store/open-store";
import { connectionName } from "@/lib/store/retire-secret";
import { readSetting, writeSetting } from "@/lib/store/settings";
import { store } from "@/lib/store/store";
import { rotateSecret } from "./rotate-secret";

const [first, second, third] = ["first", "second", "third"].map((word) => word.repeat(8));

async function restart(secret, secondSecret?) {
  await closeStore();
  Object.assign(config(), { secret, secondSecret });
  await openStore();
  await rotateSecret();
}

describeWith("postgres", "rotating the secret", () => {
  config().secret = first;
  const world = withStore();
  afterAll(closeSources);
  const lookAlike = () => `${keyId(first)}.${"a".repeat(16)}.b.${"c".repeat(22)}`;
  let before;

  beforeAll(async () => {
    await saveSource("sales", { url: await world.postgres.create("sales") }, systemActor);
    await saveRetention({ days: 30 }, systemActor);
    await store().model.create({ data: { name: "m", settings: {}, key: encrypt("model key") } });
    await writeSetting("nested", { inner: [encrypt("one"), encrypt(""), lookAlike()] });
    before = { digest: keyedDigest("rows"), checkpoint: await writeCheckpoint(), sealed: encrypt("stolen") };
  });

  test("waits for the last replica that writes with the old secret, and meanwhile the store needs both", async () => {
    const old = new pg.Client({ connectionString: config().storeUrl, application_name: connectionName(keyId(first)) });
    await old.connect();
    await restart(second, first);
    expect((await store().model.findFirst()).key).toMatch(keyId(first));
    expect(keyedDigest("rows")).toBe(before.digest);
    await expect(restart(second)).rejects.toThrow("needs both");
    await expect(restart(first)).rejects.toThrow("needs both");
    await restart(second, first);
    await old.end();
    await vi.waitFor(async () => {
      await rotateSecret();
      expect((await store().model.findFirst()).key).toMatch(keyId(second));
    }, 10_000);
    const { events } = await listEvents({ kind: "admin", limit: 1 });
    expect(events).toMatchObject([{ action: "secret.rotate", outcome: "ok", resealed: 5 }]);
  });

  test("the old secret then opens nothing", async () => {
    await expect(restart(first)).rejects.toThrow("another secret");
    await restart(second);
    expect(() => decrypt(before.sealed)).toThrow("does not hold");
  });

  test("credentials, digests and old checkpoints outlast two rotations", async () => {
    await restart(third, second);
    await vi.waitFor(async () => {
      await rotateSecret();
      expect((await readSetting("installation")).keyIds).toEqual([keyId(third)]);
    }, 10_000);
    await restart(third);

    await refreshSource("sales", systemActor);
    expect(await readRetention()).toEqual({ days: 30 });
    expect(decrypt((await store().model.findFirst()).key)).toBe("model key");
    const [one, empty, other] = (await readSetting("nested")).inner;
    expect([decrypt(one), decrypt(empty), other]).toEqual(["one", "", lookAlike()]);
    expect(keyedDigest("rows")).toBe(before.digest);
    expect(await verifyLog(before.checkpoint)).toMatchObject({ ok: true });

    const lines = [];
    for await (const text of writeEvidence({}, systemActor)) lines.push(...text.split("\n"));
    const keys = publicKeysIn(pemOf(ownPublicKeys()));
    expect(await verifyEvidence(lines, keys, before.checkpoint)).toMatchObject({ ok: true });
    expect(await verifyEvidence(lines, keys.slice(0, 1))).toMatchObject({ reason: "forged" });
  });
});
