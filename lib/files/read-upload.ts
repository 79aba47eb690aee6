import type { ChildProcess } from "node:child_process";
import { on } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { startProcess } from "@/lib/start-worker";
import { createTurns } from "@/lib/turns";
import type { Choices, PreviewedTable } from "./data-file";
import { fileLimits } from "./limits";
import type { FromReader, RowEvent, ToReader } from "./read/worker";

export type Upload = { name: string; bytes: AsyncIterable<Uint8Array>; choices: Choices; signal?: AbortSignal };
type Read = { bytes: number; tables: PreviewedTable[] };
type RowTaker = (event: RowEvent) => Promise<void>;

const readers = singleton("files.readers", () => createTurns(2, 1));
/** One reader starts up while bytes are still arriving, and goes to the first upload that is complete. */
const early = singleton<{ reader?: ChildProcess }>("files.early", () => ({}));

export function incomingFolder(): string {
  return join(config().dataDir, "incoming");
}

/** Keeps an upload on disk while another process reads it. Without `takeRows` it is only looked at. */
export async function readUpload(
  { bytes, choices, signal }: Upload,
  userId: string,
  takeRows?: RowTaker,
): Promise<Read> {
  await mkdir(incomingFolder(), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(incomingFolder(), "file-"));
  const path = join(folder, "upload");
  let endTurn: (() => void) | undefined;
  early().reader ??= startReader();
  try {
    await pipeline(bytes, createWriteStream(path, { highWaterMark: 2 ** 20 }), { signal });
    const { size } = await stat(path);
    endTurn = await readers().take(userId, signal);
    return { bytes: size, tables: await readApart({ path, choices, wantsRows: Boolean(takeRows) }, takeRows, signal) };
  } catch (error) {
    throw signal?.aborted ? new AppError("cancelled", "The upload was cancelled.") : error;
  } finally {
    if (endTurn) endTurn();
    else takeEarlyReader()?.kill("SIGKILL");
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function readApart(job: ToReader, takeRows?: RowTaker, signal?: AbortSignal): Promise<PreviewedTable[]> {
  const child = takeEarlyReader() ?? startReader();
  const deadline = setTimeout(() => child.kill("SIGKILL"), fileLimits.readingMinutes * 60_000);
  const messages = on(child, "message", { signal, close: ["close"] }) as AsyncIterable<[FromReader]>;
  child.send(job);
  try {
    for await (const [message] of messages) {
      signal?.throwIfAborted();
      if (message.kind === "done") return message.tables;
      if (message.kind === "failed") throw new AppError(message.code, message.message, message.hint);
      await takeRows?.(message);
    }
    const message = `The file could not be read within ${fileLimits.readingMinutes} minutes and the memory at hand.`;
    throw new AppError("too_large", message, "Split it into several files.");
  } finally {
    clearTimeout(deadline);
    child.kill("SIGKILL");
  }
}

function startReader(): ChildProcess {
  return startProcess("lib/files/read/worker.ts", []).on("error", () => {});
}

function takeEarlyReader(): ChildProcess | undefined {
  const { reader } = early();
  early().reader = undefined;
  return reader?.connected ? reader : undefined;
}
