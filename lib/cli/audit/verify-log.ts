import type { KeyObject } from "node:crypto";
import { open, readFile, stat } from "node:fs/promises";
import { z } from "zod";
import { breakReasons } from "@/lib/audit/chain-check";
import { type EvidenceVerdict, fileReasons, verifyEvidence } from "@/lib/audit/evidence/verify-evidence";
import { checkpointSchema, publicKeysIn } from "@/lib/audit/signatures";
import type { Verification } from "@/lib/audit/verify";
import { AppError, messageOf } from "@/lib/errors";
import { callApi } from "../client";
import { print, printJson, showProgress } from "../output";

export type VerifyOptions = { key?: string; checkpoint?: string; json?: boolean };

const keptSchema = checkpointSchema.extend({ publicKey: z.string().optional() });
type Kept = z.infer<typeof keptSchema>;

export async function verifyLog(file: string | undefined, options: VerifyOptions): Promise<void> {
  if (!file && options.key) throw new AppError("invalid", "--key is for verifying a file. Name the file too.");
  const checkpoint = options.checkpoint ? await readCheckpoint(options.checkpoint) : undefined;
  showProgress(`Verifying ${file ?? "the server's log"}…`);
  const verdict = file
    ? await verifyFile(file, await readKeys(options.key, checkpoint), checkpoint)
    : await callApi<Verification>("POST", "/audit/verify", { checkpoint });
  if (options.json) printJson(verdict);
  else print(describe(verdict));
  if (!verdict.ok) process.exitCode = 1;
}

async function verifyFile(file: string, keys: KeyObject[], checkpoint?: Kept): Promise<EvidenceVerdict> {
  const handle = await reading(file, async () => {
    if ((await stat(file)).isDirectory()) throw new Error("it is a folder");
    return open(file);
  });
  return verifyEvidence(handle.readLines(), keys, checkpoint).finally(() => handle.close());
}

function readCheckpoint(file: string): Promise<Kept> {
  return reading(file, async () => keptSchema.parse(JSON.parse(await readFile(file, "utf8"))));
}

function readKeys(file: string | undefined, checkpoint?: Kept): Promise<KeyObject[]> {
  if (file) return reading(file, async () => publicKeysIn(await readFile(file, "utf8")));
  const pem = checkpoint?.publicKey;
  if (pem) return reading("The checkpoint's key", async () => publicKeysIn(pem));
  const hint = "Give --key, or --checkpoint with a file from `askwarden audit checkpoint`.";
  throw new AppError("invalid", "A file cannot vouch for itself: the public key must come from elsewhere.", hint);
}

function reading<T>(what: string, read: () => Promise<T>): Promise<T> {
  return read().catch((error: unknown) => {
    const problem = error instanceof z.ZodError ? "it is not a checkpoint" : messageOf(error);
    throw new AppError("invalid", `${what} cannot be read: ${problem}`);
  });
}

function describe(verdict: Verification | EvidenceVerdict): string {
  if (verdict.ok || !verdict.reason) {
    const period = "from" in verdict ? ` from ${verdict.from} to ${verdict.to}` : "";
    const erased = verdict.erased > 0 ? ` Retention has erased the details of ${verdict.erased}.` : "";
    return `Verified: ${verdict.links} links${period}.${erased}`;
  }
  const { reason, firstBroken, lastBroken = firstBroken } = verdict;
  const place = lastBroken === firstBroken ? ` at link ${firstBroken}` : ` in links ${firstBroken} to ${lastBroken}`;
  return `Broken${firstBroken === undefined ? "" : place}. ${{ ...breakReasons, ...fileReasons }[reason]}`;
}
