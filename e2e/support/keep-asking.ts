import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import type { ApiClient } from "./api-client";
import { northTotal, ordersQuestion } from "./orders";

type Answered = { runId: string; auditId: string; results: { auditId: string }[] };

const longestMs = 120_000;

/** Asks from several loops until it is stopped, or for two minutes. */
export function keepAsking(person: ApiClient, askers = 8) {
  const answered: Answered[] = [];
  const failures: unknown[] = [];
  let end = Date.now() + longestMs;
  const loops = Array.from({ length: askers }, async () => {
    while (Date.now() < end) {
      const reply = await person.must("POST", "/ask", { question: ordersQuestion }).catch(String);
      if (reply.status === "answered") answered.push(reply);
      else failures.push(reply);
      await sleep(reply.status === "answered" ? 20 : 200);
    }
  });
  return {
    askers,
    failures,
    /** Waits for this many more. */
    answers(count: number): Promise<void> {
      return expect.poll(() => answered.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(answered.length + count);
    },
    async stop(): Promise<Answered[]> {
      end = 0;
      await Promise.all(loops);
      return answered;
    },
  };
}

/** Every answer that was given is still stored, its question and query are in the log, and the chain is whole. */
export async function expectNothingLost(answered: Answered[], person: ApiClient, admin: ApiClient): Promise<void> {
  const lines: string = await admin.must("GET", "/audit/lines?after=0");
  const links = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const finished = new Set(links.filter(({ outcome }) => outcome === "ok").map(({ id }) => id));
  for (const { runId, auditId, results } of answered) {
    expect((await person.must("GET", `/runs/${runId}`)).answer.results[0].rows).toEqual([[northTotal]]);
    expect([finished.has(auditId), finished.has(results[0]?.auditId)]).toEqual([true, true]);
  }
  expect(await admin.must("POST", "/audit/verify", {})).toMatchObject({ ok: true });
}
