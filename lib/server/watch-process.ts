import { collectDefaultMetrics, Gauge } from "prom-client";
import { liveRuns } from "@/lib/conversations/live-runs";
import { logFault } from "@/lib/log";
import { metrics } from "@/lib/metrics";
import { storeSlot } from "@/lib/store/store";

/** Adds what is read off the process to the metrics: memory, processor time, the event loop's lag, work in hand. */
export function watchProcess(): void {
  const { registry } = metrics();
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers: [registry],
      collect(): void {
        this.set(read());
      },
    });
  gauge("askwarden_questions_running", "Questions under way", () => liveRuns().size);
  gauge("askwarden_store_waiting", "Calls that wait for the store", () => storeSlot().open?.pool.waitingCount ?? 0);
}

/** Next prints a page's error whole, with whatever a driver put into it. */
export function logConsoleErrors(): void {
  console.error = (...parts: unknown[]): void =>
    logFault(parts.find((part) => part instanceof Error) ?? parts.join(" "), "An error was not handled");
}
