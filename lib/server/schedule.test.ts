import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { withStore } from "@/e2e/support/store";
import { schedule } from "./schedule";

withStore();

test("of three replicas one does a shared job in each period, and another takes over when it is gone", async () => {
  const done: { replica: number; at: number }[] = [];
  const local = new Set<number>();
  const stops = [0, 1, 2].map((replica) =>
    schedule([
      { name: "shared", everySeconds: 1, once: true, run: async () => done.push({ replica, at: Date.now() }) },
      { name: "local", everySeconds: 0.1, run: async () => local.add(replica) },
    ]),
  );
  const startedAt = Date.now();
  await vi.waitUntil(() => done.length > 0 && local.size === 3, 20_000);
  await stops[done[0]?.replica ?? 0]?.();
  await vi.waitUntil(() => done.some(({ replica }) => replica !== done[0]?.replica), 20_000);
  await sleep(300);
  await Promise.all(stops.map((stop) => stop()));
  expect(done.length).toBeLessThanOrEqual(Math.ceil((Date.now() - startedAt) / 1000));
});
