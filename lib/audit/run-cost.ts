import { LRUCache } from "lru-cache";
import { singleton } from "@/lib/singleton";
import type { Details, Link } from "./event";

// A question and its model calls are made in one process.
const spent = singleton("audit.runCosts", () => new LRUCache<string, number>({ max: 10_000 }));

/** Gives a question's outcome the cost of its model calls, since only the question knows its skills and sources. */
export function withRunCost(
  { kind, outcome, runId }: Pick<Link, "kind" | "outcome" | "runId">,
  details: Details,
): Details {
  if (!runId || outcome === "started") return details;
  const soFar = spent().get(runId);
  if (kind === "model" && typeof details.cost === "number") spent().set(runId, (soFar ?? 0) + details.cost);
  if (kind !== "question" || soFar === undefined) return details;
  spent().delete(runId);
  return { ...details, cost: Number(soFar.toFixed(9)) };
}
