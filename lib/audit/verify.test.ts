import { generateKeyPairSync, randomUUID } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import { clerk, emptyLog, forgetKeptCheckpoint, rechain, recordAt, tamper } from "@/e2e/support/audit-log";
import { describeWith } from "@/e2e/support/describe-with";
import { withStore } from "@/e2e/support/store";
import { writeSetting } from "@/lib/store/settings";
import { storePool } from "@/lib/store/store";
import { seal, writeLinks } from "./append";
import { writeCheckpoint } from "./checkpoints";
import { verifyEvidence } from "./evidence/verify-evidence";
import { writeEvidence } from "./evidence/write-evidence";
import { listEvents } from "./list-events";
import { dayMs } from "./measures";
import { catchUp, rebuildProjections } from "./projection/project";
import { audited, begin, record } from "./record";
import { applyRetention, saveRetention } from "./retention";
import { ownPublicKeys } from "./signatures";
import { verifyLog } from "./verify";

const query = (n) => ({ actor: clerk, kind: "query", details: { source: "shop", sql: `SELECT ${n}` } }) as const;
const daysAgo = (days) => new Date(Date.now() - days * dayMs).toISOString();

async function evidence(period = {}) {
  let text = "";
  for await (const part of writeEvidence(period, clerk)) text += part;
  return text.trimEnd().split("\n");
}

describeWith("postgres", "the audit log", () => {
  withStore();
  beforeEach(emptyLog);

  /** Twelve links, signed at 4 and 12. The last event but one is links 10 and 11, and the last has no outcome. */
  async function twelveLinks() {
    for (let n = 1; n <= 9; n++) {
      await record(query(n));
      if (n === 4) await writeCheckpoint();
    }
    await audited(query(10), async () => {});
    await begin(query(12));
    await catchUp();
    return writeCheckpoint();
  }

  test("stays one chain under writers on many connections, and verifies while they write", async () => {
    const link = { user: "a", role: "r", kind: "query", outcome: "ok", at: daysAgo(0) } as const;
    let writing = true;
    const replicas = Array.from({ length: 4 }, async () => {
      for (let n = 0; n < 150; n++) await writeLinks([seal({ ...link, event: randomUUID() }, { n })]);
    });
    const askers = Array.from({ length: 20 }, async () => {
      for (let n = 0; n < 30; n++) await audited(query(n), catchUp);
    });
    const written = Promise.all([...replicas, ...askers]).finally(() => {
      writing = false;
    });
    while (writing) expect((await Promise.all([verifyLog(), writeCheckpoint()]))[0]).toMatchObject({ ok: true });
    await written;
    expect(await verifyLog()).toMatchObject({ ok: true, events: 1200, links: 1800 });
  });

  test("takes any text, and one odd name stops nobody else's event", async () => {
    const odd = `\0\ud800 "'\\u0000 ${randomUUID().repeat(300)}`;
    const details = { sql: odd, source: odd, id: "mine", outcome: "ok", reads: [null, { table: odd }], cost: 1e300 };
    await Promise.all([
      record(query(1)),
      record({ actor: { ...clerk, email: odd }, kind: "query", details }, "refused"),
    ]);
    const { events } = await listEvents({ limit: 5, user: odd, q: "\0" });
    expect(events).toMatchObject([{ user: odd, sql: odd, outcome: "refused" }]);
    expect(events[0]?.id).not.toBe("mine");
    expect(await verifyLog()).toMatchObject({ ok: true, events: 2 });
  });

  test("is append-only in the database", async () => {
    await twelveLinks();
    for (const table of ["audit_links", "audit_payloads", "audit_checkpoints", "audit_erasures"]) {
      const column = table === "audit_erasures" ? "through" : "seq";
      for (const sql of [`UPDATE ${table} SET ${column} = 99`, `DELETE FROM ${table}`, `TRUNCATE ${table}`]) {
        await expect(storePool().query(sql), sql).rejects.toThrow("append-only");
      }
    }
  });

  const swap =
    "UPDATE audit_links a SET text = b.text, hash = b.hash FROM audit_links b WHERE a.seq + b.seq = 13 AND a.seq IN (6, 7)";
  test.each([
    ["edited details", "UPDATE audit_payloads SET text = replace(text, '6', '0') WHERE seq = 6", "altered", 6],
    ["an edited link", "UPDATE audit_links SET text = replace(text, 'clerk', 'other') WHERE seq = 6", "altered", 6],
    ["a link that is no JSON", "UPDATE audit_links SET text = '{' WHERE seq = 6", "altered", 6],
    ["a removed link", "DELETE FROM audit_links WHERE seq = 6", "missing", 6],
    ["a removed first link", "DELETE FROM audit_links WHERE seq = 1", "missing", 1],
    ["reordered links", swap, "altered", 6],
    ["removed details", "DELETE FROM audit_payloads WHERE seq = 6", "erased", 6],
    [
      "a made-up erasure",
      "INSERT INTO audit_erasures VALUES (9, '', 'AA=='); DELETE FROM audit_payloads WHERE seq = 6",
      "erased",
      6,
    ],
    ["a cut end", "DELETE FROM audit_links WHERE seq > 8", "cut", 9],
    ["an emptied chain", "DELETE FROM audit_links", "cut", 1],
    ["a forged checkpoint", "UPDATE audit_checkpoints SET at = now() - interval '1 day' WHERE seq = 4", "forged", 4],
    ["a hidden event", "DELETE FROM audit_events WHERE seq = 6", "projection", 6],
    ["a hidden unfinished event", "DELETE FROM audit_events WHERE seq = 12", "projection", 12],
    ["an event under another name", `UPDATE audit_events SET "user" = 'other' WHERE seq = 6`, "projection", 6],
    ["an event passed off as routine", "UPDATE audit_events SET routine = true WHERE seq = 6", "projection", 6],
    ["an event hidden from search", "UPDATE audit_events SET tags = '{}' WHERE seq = 10", "projection", 10],
    [
      "an invented event",
      "INSERT INTO audit_events (SELECT (json_populate_record(e, '{\"seq\": 11}')).* FROM audit_events e LIMIT 1)",
      "projection",
      11,
    ],
    ["a changed sum", "UPDATE audit_rollups SET queries = 1 WHERE facet = 'user' AND hours = 1", "projection", 1],
    ["a removed sum", "DELETE FROM audit_rollups WHERE facet = 'source'", "projection", 1],
    [
      "an invented sum",
      "INSERT INTO audit_rollups VALUES ('user', 24, now(), 'x', 0, 0, 9, 0, 0, 0, 0, 0)",
      "projection",
      1,
    ],
  ])("catches and locates %s", async (_, sql, reason, firstBroken) => {
    await twelveLinks();
    expect(await verifyLog()).toMatchObject({ ok: true, events: 11, links: 12, signedThrough: 12 });
    await tamper(sql);
    expect(await verifyLog()).toMatchObject({ ok: false, reason, firstBroken });
    await rebuildProjections();
    expect((await verifyLog()).ok).toBe(reason === "projection");
  });

  test("catches a chain that was hashed anew, between the checkpoints around the change, and signs it no more", async () => {
    await twelveLinks();
    await tamper("UPDATE audit_links SET text = replace(text, 'clerk', 'other') WHERE seq = 6");
    await tamper("DELETE FROM audit_checkpoints WHERE seq = 12");
    await rechain();
    await rebuildProjections();
    expect(await verifyLog()).toMatchObject({ ok: false, reason: "rewritten", firstBroken: 5, lastBroken: 12 });
    await expect(writeCheckpoint()).rejects.toThrow("not signed again");
  });

  test("catches a cut that left no trace on the server, against a checkpoint kept elsewhere", async () => {
    const kept = await twelveLinks();
    await tamper(
      ["links", "payloads", "checkpoints"].map((name) => `DELETE FROM audit_${name} WHERE seq > 8`).join(";"),
    );
    await rebuildProjections();
    expect(await verifyLog()).toMatchObject({ ok: false, reason: "cut", firstBroken: 9 });
    forgetKeptCheckpoint();
    expect(await verifyLog()).toMatchObject({ ok: true });
    expect(await verifyLog(kept)).toMatchObject({ ok: false, reason: "cut", firstBroken: 9, lastBroken: 12 });
    expect(await verifyEvidence(await evidence(), ownPublicKeys(), kept)).toMatchObject({
      reason: "cut",
      firstBroken: 9,
    });
    await expect(verifyLog(kept && { ...kept, seq: 8 })).rejects.toThrow("not signed by this installation");
  });

  describe("retention", () => {
    beforeEach(async () => {
      await recordAt(daysAgo(40), { sql: "SELECT old_secret", reads: [{ table: "hr.old_secret", columns: [] }] });
      await recordAt(daysAgo(39), { action: "role.save", subject: "clerk", after: { version: 1 } }, { kind: "admin" });
      await recordAt(daysAgo(38), { question: "old_secret?" }, { event: "q", kind: "question", outcome: "started" });
      await recordAt(daysAgo(38), { skills: [{ name: "old_secret" }] }, { event: "q", kind: "question" });
      await recordAt(daysAgo(2), { sql: "SELECT young" });
    });
    const stored = async () =>
      JSON.stringify(await storePool().query("TABLE audit_payloads; TABLE audit_events; TABLE audit_rollups"));

    test("erases old details everywhere, keeps changes, and leaves the rest verifiable", async () => {
      await applyRetention(clerk);
      expect(await stored()).toContain("old_secret");
      await saveRetention({ days: 30 }, clerk);
      await Promise.all([applyRetention(clerk), verifyLog().then(({ ok }) => expect(ok).toBe(true))]);
      expect(await stored()).not.toContain("old_secret");
      await applyRetention(clerk);
      expect((await listEvents({ limit: 10 })).events).toMatchObject([
        { action: "audit.erase", through: 4 },
        { action: "audit.retention" },
        { sql: "SELECT young" },
        { kind: "question", user: clerk.email, outcome: "ok", erased: true },
        { after: { version: 1 } },
        { kind: "query", erased: true },
      ]);
      expect(await verifyLog()).toMatchObject({ ok: true, erased: 3 });
      expect(await verifyEvidence(await evidence(), ownPublicKeys())).toMatchObject({ ok: true, erased: 3 });
    });

    test.each([2, 5])("excuses no other erasure, such as of link %i", async (seq) => {
      await saveRetention({ days: 30 }, clerk);
      await applyRetention(clerk);
      await tamper(`DELETE FROM audit_payloads WHERE seq = ${seq}`);
      expect(await verifyLog()).toMatchObject({ ok: false, reason: "erased", firstBroken: seq });
    });

    test("does not obey a setting that was written into the store", async () => {
      await writeSetting("audit.retention", JSON.stringify({ days: 1 }));
      await expect(applyRetention(clerk)).rejects.toThrow();
      expect(await stored()).toContain("old_secret");
    });
  });

  describe("evidence", () => {
    test("holds a period's access, changes and chain", async () => {
      const save = (days, action, subject, after, outcome: "ok" | "failed" = "ok") =>
        recordAt(daysAgo(days), { action, subject, after }, { kind: "admin", outcome });
      await save(30, "role.save", "clerk", { version: 1 });
      await save(25, "role.save", "clerk", { version: 2 });
      await save(24, "user.save", "a@example.com", { role: "clerk" });
      await recordAt(daysAgo(15), { sql: "SELECT inside" });
      await save(14, "role.save", "clerk", { version: 99 }, "failed");
      await save(13, "role.delete", "clerk", null);
      await save(5, "role.save", "clerk", { version: 3 });
      const lines = await evidence({ from: daysAgo(20), to: daysAgo(10) });
      const of = (type) => lines.map((line) => JSON.parse(line)).filter((line) => line.type === type);

      expect(of("access")).toMatchObject([
        { of: "user", state: { role: "clerk" }, until: null },
        { of: "role", state: { version: 2 }, until: of("change")[1].at },
      ]);
      expect(of("change").map(({ outcome }) => outcome)).toEqual(["failed", "ok"]);
      expect(of("link").map(({ seq }) => seq)).toEqual([4, 5, 6]);
      expect(await verifyEvidence(lines, ownPublicKeys())).toMatchObject({ ok: true, links: 3 });
      await expect(verifyEvidence(lines, ownPublicKeys(), await writeCheckpoint())).rejects.toThrow("does not reach");
      const empty = await evidence({ from: daysAgo(4), to: daysAgo(3) });
      expect(await verifyEvidence(empty, ownPublicKeys())).toMatchObject({ ok: true, links: 0 });
    });

    test("verifies with the public key alone, and no change to it does", async () => {
      const kept = await twelveLinks();
      const lines = await evidence();
      const at = lines.findIndex((line) => line.includes('"seq":6,'));
      const [sixth = "", seventh = ""] = lines.slice(at);
      const verdictOf = (changed, key = ownPublicKeys()) => verifyEvidence(changed, key);

      expect(await verifyEvidence(lines, ownPublicKeys(), kept)).toMatchObject({ ok: true, links: 12 });
      const edited = lines.with(at, sixth.replace("SELECT 6", "SELECT 0"));
      expect(await verdictOf(edited)).toMatchObject({ reason: "altered", firstBroken: 6 });
      expect(await verdictOf(lines.toSpliced(at, 1))).toMatchObject({ reason: "missing", firstBroken: 6 });
      expect(await verdictOf(lines.toSpliced(at, 2, seventh, sixth))).toMatchObject({
        reason: "missing",
        firstBroken: 6,
      });
      expect(await verdictOf(lines.slice(0, at))).toMatchObject({ reason: "cut", firstBroken: 6 });
      expect(await verdictOf(lines.toSpliced(1, 0, '{"type":"access"}'))).toMatchObject({ reason: "unsealed" });
      expect(await verdictOf([...lines, '{"type":"change"}'])).toMatchObject({ reason: "unsealed" });
      for (let n = 1; n < lines.length; n++) expect((await verdictOf(lines.toSpliced(n, 1))).ok).toBe(false);
      expect(await verdictOf(lines, [generateKeyPairSync("ed25519").publicKey])).toMatchObject({ reason: "forged" });
      await expect(verdictOf(["hello"])).rejects.toThrow("not an evidence file");
    });

    test("does not vouch for a period of a log that is broken elsewhere", async () => {
      await recordAt(daysAgo(9), { sql: "SELECT 1" });
      await record(query(2));
      await tamper("DELETE FROM audit_payloads WHERE seq = 1");
      const verdict = await verifyEvidence(await evidence({ from: daysAgo(1) }), ownPublicKeys());
      expect(verdict).toMatchObject({ ok: false, reason: "unverified", firstBroken: 1 });
    });
  });
});
