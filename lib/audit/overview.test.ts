import { beforeEach, describe, expect, test } from "vitest";
import { writeActivity } from "@/e2e/support/audit-activity";
import { clerk, emptyLog, recordAt } from "@/e2e/support/audit-log";
import { withStore } from "@/e2e/support/store";
import { accessHistory } from "./access-history";
import type { AuditEvent } from "./event";
import { jsonLines } from "./json-lines";
import { eventPages, listEvents } from "./list-events";
import { loggedRead } from "./logged-read";
import { dayMs, floorTo, hourMs } from "./measures";
import { overviewOf } from "./overview";
import { readersOf } from "./readers";
import { audited, record } from "./record";
import { verifyLog } from "./verify";

const iso = (time) => new Date(time).toISOString();
const found = async (filter) => (await listEvents({ limit: 100, ...filter })).events;

describe("reading the log", () => {
  withStore();
  beforeEach(emptyLog);

  test("the overview agrees with the events of any period, and a search goes on past a slice", async () => {
    await recordAt(Date.now() - 9 * dayMs, { sql: "SELECT 'the NEEDLE', '退货率'" });
    await writeActivity({ events: 11_000, days: 8, people: 5 });
    const all: AuditEvent[] = [];
    for await (const page of eventPages({})) all.push(...page);
    expect(await verifyLog()).toMatchObject({ ok: true, events: new Set(all.map(({ id }) => id)).size });

    const midnight = floorTo(Date.now(), dayMs) - 7 * dayMs;
    for (const [start, hours] of [
      [0, 168],
      [13, 100],
      [9, 5],
      [14, 22],
    ] as const) {
      const period = { from: iso(midnight + start * hourMs), to: iso(midnight + (start + hours) * hourMs) };
      const events = all.filter(({ at, routine }) => at >= period.from && at < period.to && !routine);
      const count = (wanted) =>
        events.filter((event) => Object.keys(wanted).every((name) => event[name] === wanted[name])).length;
      const { totals, series, by, latency } = await overviewOf(period);
      expect(totals).toMatchObject({
        questions: count({ kind: "question" }),
        queries: count({ kind: "query" }),
        refusals: count({ outcome: "refused" }),
        failures: count({ outcome: "failed" }),
        cost: expect.closeTo(count({ kind: "model" }) * 0.0021, 8),
      });
      expect(series.reduce((sum, bar) => sum + bar.queries, 0)).toBe(totals.queries);
      expect(by.user).toHaveLength(5);
      for (const { key, queries } of by.user) expect(queries).toBe(count({ kind: "query", user: key }));
      for (const { key, refusals } of by.rule) expect(refusals).toBe(count({ rule: key }));
      const times = events.flatMap(({ kind, durationMs }) => (kind === "question" ? Number(durationMs) : []));
      const median = times.sort((a, b) => a - b)[Math.ceil(times.length / 2) - 1];
      expect(Math.abs(Number(latency.question?.median) / Number(median) - 1)).toBeLessThan(0.05);
    }

    for (const q of ["needl select", "退货", all.at(-1)?.id]) expect(await found({ q })).toEqual([all.at(-1)]);
    expect(await listEvents({ q: "%", limit: 5 })).toEqual({ events: [], next: null });
  }, 90_000);

  test("a question's cost counts once in all, and for each of its skills", async () => {
    const entry = { actor: clerk, runId: "run", details: {} };
    const call = (cost) =>
      audited(
        { ...entry, kind: "model" },
        async () => {},
        () => ({ cost }),
      );
    const ending = () => ({ skills: [{ name: "sales" }], sources: ["shop"] });
    await audited({ ...entry, kind: "question" }, () => Promise.all([call(0.1), call(0.2)]), ending);
    const { totals, by } = await overviewOf({ from: iso(Date.now() - hourMs), to: iso(Date.now() + 1) });
    for (const sums of [totals, by.user[0], by.skill[0], by.source[0]])
      expect(sums).toMatchObject({ questions: 1, cost: 0.3 });
  });

  test("who read a column is found by any of its names, without those who were refused", async () => {
    const reads = [{ table: "public.Customers", columns: ["email"] }];
    const details = { source: "shop", sql: "SELECT * FROM customers", reads };
    await audited({ actor: clerk, kind: "query", details }, async () => {});
    await record({ actor: clerk, kind: "query", details: { ...details, purpose: "probe" } });
    await record({ actor: { ...clerk, email: "other" }, kind: "query", details }, "refused");
    for (const name of ["customers", "public.customers", "Customers.email", "public.customers.email", "email"]) {
      expect(await readersOf({ reads: name })).toMatchObject([{ user: clerk.email, queries: 1, lookups: 1 }]);
    }
    expect(await readersOf({ reads: "customers.name" })).toEqual([]);
    expect(await readersOf({ reads: "customers", source: "other" })).toEqual([]);
    expect(await found({ q: "customers.email" })).toHaveLength(3);
    expect(await found({ reads: "customers.email", routine: false })).toHaveLength(2);
  });

  test("a column that gave only its mask was not read, though its table and its namesake were", async () => {
    const reads = ["public.customers", "public.staff"].map((table) => ({ table, columns: ["email"] }));
    for (const kind of ["query", "export"]) {
      await record({ actor: clerk, kind, details: { reads, masked: ["public.customers.email"] } });
    }
    expect(await readersOf({ reads: "Customers.email" })).toMatchObject([{ queries: 0, exports: 0, masked: 2 }]);
    for (const name of ["customers", "staff.email", "email"]) {
      expect(await readersOf({ reads: name })).toMatchObject([{ queries: 1, exports: 1, masked: 0 }]);
    }
  });

  test("a source's tables are known for each stretch of time", async () => {
    const change = (action, details) =>
      record({ actor: clerk, kind: "admin", details: { action, subject: "db", ...details } });
    await change("source.save", { after: { description: "old" }, tables: ["s.a"] });
    await change("source.refresh", { changed: false });
    await change("source.refresh", { changed: true, tables: ["s.a"] });
    await change("source.refresh", { changed: true, tables: ["s.a", "s.b"] });
    await change("source.save", { after: { description: "new" } });
    await change("source.delete", {});
    expect(await accessHistory(0, Date.now() + 1)).toMatchObject([
      { state: { description: "old", tables: ["s.a"] } },
      { state: { description: "old", tables: ["s.a", "s.b"] } },
      { state: { description: "new", tables: ["s.a", "s.b"] }, until: expect.any(String) },
    ]);
  });

  test("a burst is ten refusals in ten minutes, across the hour too, and look-ups make none", async () => {
    const hour = floorTo(Date.now(), hourMs) - 3 * hourMs;
    for (let n = -5; n < 5; n++) {
      await recordAt(hour + n * 60_000, {}, { outcome: "refused", user: "quick" });
      await recordAt(hour + n * 120_000, {}, { outcome: "refused", user: "slow" });
      await recordAt(hour + n, {}, { outcome: "refused", user: "probed", routine: true });
    }
    const { bursts } = await overviewOf({ from: iso(hour - dayMs), to: iso(Date.now()) });
    expect(bursts).toEqual([{ user: "quick", refusals: 10, first: iso(hour - 300_000), last: iso(hour + 240_000) }]);
  });

  test("reading is recorded once for each view, however often it is polled", async () => {
    for (const query of [{}, { cursor: "1-1" }, {}, { user: "a" }])
      await loggedRead(clerk, "events", query, async () => {});
    expect(await found({})).toMatchObject([
      { action: "audit.read", user: clerk.email, filter: { user: "a" }, routine: true },
      { action: "audit.read", filter: {} },
    ]);
  });

  test("a collector gets each link once, in order", async () => {
    await audited({ actor: clerk, kind: "query", details: { sql: "SELECT\n1" } }, async () => {});
    await record({ actor: clerk, kind: "auth", details: {} });
    async function lines(after, limit?) {
      let text = "";
      for await (const part of jsonLines(after, limit)) text += part;
      return text
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    }
    const [intent, outcome] = await lines(0, 2);
    expect(intent).toMatchObject({ seq: 1, outcome: "started", sql: "SELECT\n1", user: clerk.email });
    expect(outcome).toMatchObject({ seq: 2, outcome: "ok", id: intent.id });
    expect(await lines(2)).toMatchObject([{ seq: 3, kind: "auth" }]);
    expect(await lines(3)).toEqual([]);
  });
});
