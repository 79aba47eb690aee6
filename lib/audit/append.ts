import { randomBytes } from "node:crypto";
import { AppError } from "@/lib/errors";
import { log } from "@/lib/log";
import { singleton } from "@/lib/singleton";
import { storePool } from "@/lib/store/store";
import type { Details, Link } from "./event";
import { payloadHash } from "./hashes";

type Waiting = { text: string; salt: string; payload: string; resolve(): void; reject(error: Error): void };

const batchSize = 200;
const queue = singleton("audit.queue", () => ({ waiting: [] as Waiting[], writing: false }));

const appendBatch = `
  WITH head AS MATERIALIZED (SELECT append_audit_links($1) AS seq),
  added AS (
    SELECT head.seq + n AS seq, link::json, salt, payload
    FROM head, unnest($1::text[], $2::text[], $3::text[]) WITH ORDINALITY AS batch (link, salt, payload, n)),
  payloads AS (INSERT INTO audit_payloads (seq, salt, text) SELECT seq, salt, payload FROM added)
  INSERT INTO audit_events (seq, "lastSeq", id, at, "user", role, kind, outcome, "runId")
  SELECT seq, seq, link->>'event', (link->>'at')::timestamptz, link->>'user', link->>'role', link->>'kind',
    link->>'outcome', link->>'runId'
  FROM added
  ON CONFLICT (id) DO UPDATE SET "lastSeq" = excluded.seq, outcome = excluded.outcome`;

/** Resolves once the link is committed. Links that arrive during a commit share the next one. */
export function append(link: Omit<Link, "at" | "payload">, details: Details): Promise<void> {
  const salt = randomBytes(16).toString("hex");
  const payload = JSON.stringify(details);
  const text = JSON.stringify({ ...link, at: new Date().toISOString(), payload: payloadHash(salt, payload) });
  return new Promise((resolve, reject) => {
    queue().waiting.push({ text, salt, payload, resolve, reject });
    if (!queue().writing) void drain();
  });
}

async function drain(): Promise<void> {
  const state = queue();
  state.writing = true;
  while (state.waiting.length > 0) {
    const batch = state.waiting.splice(0, batchSize);
    const columns = (["text", "salt", "payload"] as const).map((column) => batch.map((entry) => entry[column]));
    try {
      await storePool().query(appendBatch, columns);
      for (const entry of batch) entry.resolve();
    } catch (error) {
      log().error({ code: (error as { code?: string }).code }, "The audit log cannot be written");
      const refusal = new AppError("unavailable", "The audit log cannot be written, so the request was stopped.");
      for (const entry of batch) entry.reject(refusal);
    }
  }
  state.writing = false;
}
