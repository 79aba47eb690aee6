import { Counter, Histogram, Registry } from "prom-client";
import { singleton } from "./singleton";

const buckets = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120];

/** This process's own counts. A label takes only words of ours: never a user, a source or anything that was typed. */
export const metrics = singleton("metrics", () => {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    requests: new Histogram({
      name: "askwarden_request_seconds",
      help: "API requests, up to the start of the reply",
      labelNames: ["method", "resource", "status"],
      buckets,
      registers,
    }),
    events: new Counter({
      name: "askwarden_events_total",
      help: "Links written to the audit log",
      labelNames: ["kind", "outcome"],
      registers,
    }),
    calls: new Histogram({
      name: "askwarden_call_seconds",
      help: "Questions, queries, model calls and tool calls, from intent to outcome",
      labelNames: ["kind"],
      buckets,
      registers,
    }),
    jobs: new Counter({
      name: "askwarden_jobs_total",
      help: "Background jobs that this replica ran",
      labelNames: ["name", "outcome"],
      registers,
    }),
  };
});
