import { randomBytes } from "node:crypto";
import { AppError } from "@/lib/errors";
import { log } from "@/lib/log";
import { singleton } from "@/lib/singleton";
import { prepared } from "@/lib/store/prepared";
import { storePool } from "@/lib/store/store";
import type { Details, Link } from "./event";
import { payloadHash } from "./hashes";
import { withRunCost } from "./run-cost";

export type Sealed = { text: string; salt: string; payload: string };
type Waiting = Sealed & { resolve(): void; reject(error: Error): void };

const batchSize = 200;
const queue = singleton("audit.queue", () => ({ waiting: [] as Waiting[], writing: false }));

const appendBatch = prepared(`
  WITH head AS MATERIALIZED (SELECT append_audit_links($1) AS seq)
  INSERT INTO audit_payloads (seq, salt, text)
  SELECT head.seq + n, salt, payload FROM head, unnest($2::text[], $3::text[]) WITH ORDINALITY AS batch (salt, payload, n)`);

/** Resolves once the link is committed. Links that arrive during a commit share the next one. */
export async function append(link: Omit<Link, "at" | "payload">, details: Details): Promise<void> {
  const sealed = seal({ ...link, at: new Date().toISOString() }, withRunCost(link, details));
  return new Promise((resolve, reject) => {
    queue().waiting.push({ ...sealed, resolve, reject });
    if (!queue().writing) void drain();
  });
}

export function seal(link: Omit<Link, "payload">, details: Details): Sealed {
  const salt = randomBytes(16).toString("hex");
  const payload = JSON.stringify(details);
  return { text: JSON.stringify({ ...link, payload: payloadHash(salt, payload) }), salt, payload };
}

/** One statement, so one round trip and one commit. */
export async function writeLinks(batch: Sealed[]): Promise<void> {
  const columns = (["text", "salt", "payload"] as const).map((column) => batch.map((entry) => entry[column]));
  await storePool().query(appendBatch, columns);
}

async function drain(): Promise<void> {
  const state = queue();
  state.writing = true;
  while (state.waiting.length > 0) {
    const batch = state.waiting.splice(0, batchSize);
    try {
      await writeLinks(batch);
      for (const entry of batch) entry.resolve();
    } catch (error) {
      log().error({ code: (error as { code?: string }).code }, "The audit log cannot be written");
      const refusal = new AppError("unavailable", "The audit log cannot be written, so the request was stopped.");
      for (const entry of batch) entry.reject(refusal);
    }
  }
  state.writing = false;
}
