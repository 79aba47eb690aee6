import { setTimeout as sleep } from "node:timers/promises";
import { errorResponse } from "@/app/api/_http/error-response";
import { AppError } from "@/lib/errors";
import { storePool } from "@/lib/store/store";

const patienceMs = 5000;

/** Readiness. Liveness is answered ahead of Next, in lib/server/serve.ts. */
export async function GET(): Promise<Response> {
  const isReady = await Promise.race([storeAnswers().catch(() => false), sleep(patienceMs, false, { ref: false })]);
  if (!isReady) return errorResponse(new AppError("unavailable", "The store does not answer, or takes no writes."));
  return Response.json({ ok: true }, { headers: { "cache-control": "no-store" } });
}

async function storeAnswers(): Promise<boolean> {
  return (await storePool().query("SHOW transaction_read_only")).rows[0].transaction_read_only === "off";
}
