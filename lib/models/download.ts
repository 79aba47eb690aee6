import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm, stat, statfs } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { AppError, isAppError } from "@/lib/errors";
import { networkCause } from "@/lib/net/outbound-fetch";
import { chunksOf } from "@/lib/net/response";
import { watchdog } from "@/lib/net/watchdog";
import { type DownloadProgress, megabytes, progressMeter } from "./download-progress";
import { describeHubFile, fetchFromHub, type HubFile } from "./hub";

export type DownloadOptions = { signal?: AbortSignal; onProgress?: (progress: DownloadProgress) => void };

const stallMs = 30_000;
const triesWithoutProgress = 3;

/**
 * Brings `hf:owner/repository/file` into the cache folder, unless it is there, and returns its path. It carries on
 * from an earlier attempt, prints its progress, and throws `unavailable` within seconds if the hub is out of reach.
 */
export async function download(address: string, { signal, onProgress }: DownloadOptions = {}): Promise<string> {
  const path = cachePathOf(address);
  if (existsSync(path)) return path;
  try {
    const file = await describeHubFile(`${config().hubUrl}/${hubPathOf(address)}`, signal);
    // Named for the version, so that the bytes of two versions are never joined.
    const partial = `${path}.${createHash("sha256").update(file.version).digest("hex").slice(0, 12)}.part`;
    await mkdir(dirname(path), { recursive: true });
    await checkSpace(partial, file);
    await fetchRest(file, partial, progressMeter(address, file.size, onProgress), signal);
    await verify(partial, file, signal);
    await rename(partial, path);
  } catch (error) {
    signal?.throwIfAborted();
    // Another process that shares the cache finished first.
    if (existsSync(path)) return path;
    const cause = isAppError(error) ? error.message : networkCause(error);
    throw new AppError(
      "unavailable",
      `${address} could not be downloaded from ${new URL(config().hubUrl).host}: ${cause}.`,
      "Set HF_ENDPOINT to a mirror, or HTTPS_PROXY to your proxy. What has arrived is kept.",
    );
  }
  return path;
}

/** Where the file is once it is complete. */
export function cachePathOf(address: string): string {
  return join(config().cacheDir, "models", ...partsOf(address));
}

function hubPathOf(address: string): string {
  const parts = partsOf(address);
  return [...parts.slice(0, 2), "resolve", "main", ...parts.slice(2)].join("/");
}

function partsOf(address: string): string[] {
  const parts = address.replace(/^hf:/, "").split("/");
  if (parts.length >= 3 && parts.every((part) => /^\w[\w.+-]*$/.test(part))) return parts;
  throw new AppError("invalid", `${address} is not an address of the form hf:owner/repository/file.`);
}

async function fetchRest(
  file: HubFile,
  partial: string,
  report: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  for (let tries = 1; ; tries += 1) {
    const before = await sizeOf(partial);
    try {
      if (before !== file.size) await append(file, partial, before, report, signal);
      return;
    } catch (error) {
      if ((await sizeOf(partial)) > before) tries = 0;
      if (tries >= triesWithoutProgress) throw error;
      await sleep(tries * 1000, undefined, { signal });
    }
  }
}

async function append(
  file: HubFile,
  partial: string,
  from: number,
  report: (bytes: number) => void,
  stop?: AbortSignal,
): Promise<void> {
  // Every byte is written at its own position, so two processes on one file write the same thing.
  const handle = await open(partial, constants.O_CREAT | constants.O_WRONLY);
  const stall = watchdog(stallMs, "it stopped sending", stop);
  try {
    const headers = from > 0 ? { range: `bytes=${from}-` } : undefined;
    const { response } = await fetchFromHub(file.url, { headers, signal: stall.signal });
    let position = response.status === 206 ? from : 0;
    report(position);
    for await (const chunk of chunksOf(response)) {
      const { bytesWritten } = await handle.write(chunk, 0, chunk.length, position);
      if (bytesWritten < chunk.length) throw new Error("the disk is full");
      position += bytesWritten;
      stall.refresh();
      report(position);
    }
    if (position < (file.size ?? 0)) throw new Error("the connection broke");
    await handle.sync();
  } finally {
    stall.end();
    await handle.close();
  }
}

async function checkSpace(partial: string, { size = 0 }: HubFile): Promise<void> {
  const disk = await statfs(dirname(partial));
  const missing = size - (await sizeOf(partial)) - disk.bavail * disk.bsize;
  if (missing > 0) throw new Error(`the cache folder's disk needs ${megabytes(missing)} more`);
}

async function verify(partial: string, { size, sha256 }: HubFile, signal?: AbortSignal): Promise<void> {
  const hash = createHash("sha256");
  if (sha256) await pipeline(createReadStream(partial, { highWaterMark: 1 << 20 }), hash, { signal });
  const sizeIsRight = size === undefined || size === (await sizeOf(partial));
  if (sizeIsRight && (!sha256 || hash.digest("hex") === sha256)) return;
  await rm(partial, { force: true });
  throw new Error("the file arrived damaged, and was deleted");
}

async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}
