import { randomUUID } from "node:crypto";
import { type ErrorCode, isAppError } from "@/lib/errors";
import { metrics } from "@/lib/metrics";
import { append } from "./append";
import type { Caller, Details, EventOutcome, Kind } from "./event";

/** An `admin`, `auth` or `export` event says what happened in `details.action`, such as "role.save". */
export type Entry = { actor: Caller; kind: Kind; runId?: string; details: Details };
export type Ending = Exclude<EventOutcome, "started">;
export type OpenEvent = { id: string; finish(outcome: Ending, details?: Details): Promise<void> };

const endings: Partial<Record<ErrorCode, Ending>> = {
  cancelled: "cancelled",
  refused: "refused",
  forbidden: "refused",
  rate_limited: "refused",
};

const routines = new Set<unknown>(["probe", "values", "skill-check", "embeddings", "audit.read"]);

/** Records something that is already over, such as a refusal. Returns the event's id. */
export async function record(entry: Entry, outcome: Ending = "ok"): Promise<string> {
  const id = randomUUID();
  await write(id, entry, outcome, entry.details);
  return id;
}

/** Commits the intent of a call. If this throws, the call must not happen. */
export async function begin(entry: Entry): Promise<OpenEvent> {
  const id = randomUUID();
  await write(id, entry, "started", entry.details);
  return { id, finish: (outcome, details = {}) => write(id, entry, outcome, details) };
}

/** Records the intent, does the work, and records how it ended, with whatever `describe` makes of its value. */
export async function audited<T>(
  entry: Entry,
  work: (eventId: string) => Promise<T>,
  describe: (value: T) => Details = () => ({}),
): Promise<T> {
  const event = await begin(entry);
  const startedAt = performance.now();
  const elapsed = (): Details => ({ durationMs: Math.round(performance.now() - startedAt) });
  const value = await work(event.id).catch(async (error: unknown) => {
    // Only the code is kept: a message can quote a stored value.
    const code = isAppError(error) ? error.code : undefined;
    await event.finish((code && endings[code]) ?? "failed", { error: code ?? "internal", ...elapsed() });
    throw error;
  });
  await event.finish("ok", { ...elapsed(), ...describe(value) });
  return value;
}

async function write(event: string, entry: Entry, outcome: EventOutcome, details: Details): Promise<void> {
  const { actor, kind, runId } = entry;
  const routine = routines.has(entry.details.purpose ?? entry.details.action) || undefined;
  await append({ event, user: actor.email, role: actor.role.name, kind, outcome, runId, routine }, details);
  metrics().events.inc({ kind, outcome });
  if (typeof details.durationMs === "number") metrics().calls.observe({ kind }, details.durationMs / 1000);
}
