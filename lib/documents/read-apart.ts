import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { startProcess } from "@/lib/start-worker";
import { createTurns, type Turns } from "@/lib/turns";
import { documentLimits } from "./limits";
import type { ReadDocument } from "./read/read-document";
import type { FromReader, ToReader } from "./read/worker";

type Reading = { child?: ChildProcess; turns: Turns; waitingBytes: number; rest?: NodeJS.Timeout };

const restAfterMs = 30_000;
const mostWaitingBytes = 10 * documentLimits.bytes;

const reading = singleton<Reading>("documents.reader", () => ({ turns: createTurns(1, 1), waitingBytes: 0 }));

/** Reads one file at a time in another process, which is ended if a file takes too long or too much memory. */
export async function readApart(name: string, bytes: Buffer, userId: string): Promise<ReadDocument> {
  const state = reading();
  if (state.waitingBytes + bytes.length > mostWaitingBytes) {
    throw new AppError("rate_limited", "Too many documents are waiting to be read.", "Try again in a minute.");
  }
  state.waitingBytes += bytes.length;
  const endTurn = await state.turns.take(userId);
  const reply = await ask(state, { name, bytes }).finally(() => {
    state.waitingBytes -= bytes.length;
    endTurn();
  });
  if ("document" in reply) return reply.document;
  throw new AppError(reply.code, reply.message, reply.hint);
}

export async function stopReader(): Promise<void> {
  const state = reading();
  clearTimeout(state.rest);
  state.child?.kill("SIGKILL");
  state.child = undefined;
}

async function ask(state: Reading, file: ToReader): Promise<FromReader> {
  clearTimeout(state.rest);
  if (!state.child?.connected) state.child = startProcess("lib/documents/read/worker.ts", []).on("error", () => {});
  const { child } = state;
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const deadline = setTimeout(end, documentLimits.seconds * 1000);
  child.once("exit", end).send(file);
  try {
    const [reply] = await once(child, "message", { signal: ended.signal });
    state.rest = setTimeout(stopReader, restAfterMs).unref();
    return reply;
  } catch {
    await stopReader();
    const { seconds, memoryBytes } = documentLimits;
    const message = `The file could not be read within ${seconds} seconds and ${memoryBytes / 1e9} GB of memory.`;
    return { code: "too_large", message, hint: "Split it into several files, or save it again." };
  } finally {
    clearTimeout(deadline);
    child.off("exit", end);
  }
}
