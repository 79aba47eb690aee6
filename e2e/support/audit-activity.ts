import { randomUUID } from "node:crypto";
import { type Sealed, seal, writeLinks } from "@/lib/audit/append";
import type { Details, EventOutcome, Kind } from "@/lib/audit/event";
import { dayMs, floorTo, hourMs } from "@/lib/audit/measures";

type Activity = { events: number; days: number; people: number };
type Made = { kind: Kind; intent: Details; outcome: EventOutcome; ending?: Details; routine?: true };

const roles = ["demo-analyst", "demo-analyst", "demo-regional-manager", "demo-warehouse"];
const teams = ["finance", "sales", "north-office", "warehouse", "marketing", "support", "south-office", "purchasing"];
const rules = ["unknown-column", "unknown-column", "unknown-table", "unknown-table", "not-a-select", "function"];
const topics = [
  topic("shop-sales", "What was the revenue by region last month?", "orders", "region", "total"),
  topic("shop-sales", "Which products sold the most units this quarter?", "order_lines", "product_id", "quantity"),
  topic("shop-sales", "各渠道本月的销售额是多少？", "orders", "channel", "total"),
  topic("shop-stock", "How much stock is in each warehouse?", "stock", "warehouse", "quantity"),
  topic("shop-customers", "Which customers have the most loyalty points?", "customers", "email", "points"),
];

/** Appends made-up, seeded activity over the days up to now, straight to the chain: busy on weekdays, quiet at night. */
export async function writeActivity({ events, days, people }: Activity): Promise<void> {
  let seed = 7;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const start = floorTo(Date.now(), hourMs) - days * dayMs;
  const hours = Array.from({ length: days * 24 }, (_, n) => start + n * hourMs);
  const weights = hours.map((hour) => busyness(new Date(hour)) * (0.6 + random()));
  const total = weights.reduce((sum, weight) => sum + weight);
  let batch: Sealed[] = [];
  let due = 0;
  for (const [n, hour] of hours.entries()) {
    const share = (events * (weights[n] ?? 0)) / total;
    for (due += share; due > 0;) {
      const person = Math.floor(random() ** 2 * people);
      const user = `${teams[person % teams.length]}${person < teams.length ? "" : `-${person}`}@example.com`;
      const who = { user, role: roles[person % roles.length] ?? "", runId: randomUUID() };
      const time = hour + Math.floor((1 - Math.min(due / share, 1)) * (hourMs - 10_000));
      for (const [step, { kind, intent, outcome, ending, routine }] of question(random).entries()) {
        const link = { ...who, event: randomUUID(), kind, routine, at: new Date(time + step * 400).toISOString() };
        batch.push(seal({ ...link, outcome: ending ? "started" : outcome }, intent));
        if (ending) batch.push(seal({ ...link, outcome }, ending));
        due--;
      }
      if (batch.length < 2000) continue;
      await writeLinks(batch);
      batch = [];
    }
  }
  await writeLinks(batch);
}

function question(random: () => number): Made[] {
  const { skill, question, sql, reads } = topics[Math.floor(random() * topics.length)] as (typeof topics)[number];
  const usage = { promptTokens: 900 + Math.floor(random() * 900), completionTokens: 70, cost: 0.0021 };
  const durationMs = Math.round(900 + random() ** 3 * 5000);
  const query = { source: "shop", purpose: "agent", sql, policyVersion: 1 };
  const ran = { ...query, executedSql: `${sql} LIMIT 1001`, reads };
  const rows = { rowCount: 1 + Math.floor(random() * 40), durationMs: Math.round(4 + random() ** 4 * 300) };
  const fails = random() < 0.015;
  const model: Made = { kind: "model", intent: { model: "local", purpose: "sql" }, outcome: "ok", ending: usage };
  const rule = random() < 0.06 ? rules[Math.floor(random() * rules.length)] : undefined;
  const both = { usage: { promptTokens: 2 * usage.promptTokens, completionTokens: 140 }, cost: 2 * usage.cost };
  const ending = { status: fails ? "failed" : "answered", skills: [{ name: skill, version: 1 }], durationMs, ...both };
  return [
    { kind: "question", intent: { question, source: "shop" }, outcome: fails ? "failed" : "ok", ending },
    { kind: "skill", intent: { skill, version: 1 }, outcome: "ok" },
    model,
    ...(rule ? [{ kind: "query", intent: { ...query, rule }, outcome: "refused" } as const] : []),
    { kind: "query", intent: { ...ran, purpose: "probe" }, outcome: "ok", ending: rows, routine: true },
    { kind: "query", intent: ran, outcome: "ok", ending: rows },
    model,
  ];
}

function topic(skill: string, question: string, table: string, by: string, sum: string) {
  const sql = `SELECT ${by}, sum(${sum}) AS ${sum} FROM ${table} GROUP BY ${by} ORDER BY 2 DESC`;
  return { skill, question, sql, reads: [{ table: `shop.${table}`, columns: [by, sum] }] };
}

function busyness(hour: Date): number {
  const byDay = hour.getUTCDay() % 6 === 0 ? 0.3 : 1;
  return byDay * (0.03 + Math.exp(-(((hour.getUTCHours() - 12) / 4) ** 2)));
}
