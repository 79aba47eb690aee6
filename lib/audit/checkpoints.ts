import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import type { AuditCheckpoint } from "@/lib/store/generated/client";
import { writePrivateFile } from "@/lib/store/private-file";
import { installationId, store } from "@/lib/store/store";
import { type Checkpoint, signatureOf, statements } from "./signatures";

/** Signs the end of the chain, in the store and in a file outside it, against which a cut-off end shows. */
export async function writeCheckpoint(): Promise<Checkpoint | undefined> {
  const kept = keptCheckpoint();
  const [stored] = await store().auditCheckpoint.findMany({ orderBy: { seq: "desc" }, take: 1 });
  const head = await store().auditLink.findFirst({ orderBy: { seq: "desc" } });
  if (kept?.hash === head?.hash) return kept;
  for (const earlier of [kept, stored]) if (earlier) await requireStillThere(earlier);
  if (!head) return undefined;

  const checkpoint = signCheckpoint({ seq: Number(head.seq), hash: head.hash });
  await store().auditCheckpoint.createMany({ data: checkpoint, skipDuplicates: true });
  if (checkpoint.seq > (keptCheckpoint()?.seq ?? 0)) writePrivateFile(checkpointFile(), JSON.stringify(checkpoint));
  return checkpoint;
}

export function signCheckpoint({ seq, hash }: Pick<Checkpoint, "seq" | "hash">): Checkpoint {
  const unsigned = { seq, hash, at: new Date().toISOString() };
  return { ...unsigned, ...signatureOf(statements.checkpoint(unsigned)) };
}

/** The latest checkpoint that this server kept outside the store. */
export function keptCheckpoint(): Checkpoint | undefined {
  return existsSync(checkpointFile()) ? JSON.parse(readFileSync(checkpointFile(), "utf8")) : undefined;
}

/** The store's checkpoints of the links after `after`, up to `through`. */
export async function storedCheckpoints(after: number, through?: number): Promise<Checkpoint[]> {
  const where = { seq: { gt: after, lte: through } };
  return (await store().auditCheckpoint.findMany({ where, orderBy: { seq: "asc" } })).map(checkpointOf);
}

async function requireStillThere({ seq, hash }: Checkpoint | AuditCheckpoint): Promise<void> {
  if ((await store().auditLink.findUnique({ where: { seq } }))?.hash === hash) return;
  const message = `The audit log no longer holds link ${seq} as it was signed, so it is not signed again.`;
  throw new AppError("conflict", message, "Verify the log to see where it was changed.");
}

function checkpointOf(row: AuditCheckpoint): Checkpoint {
  return { ...row, seq: Number(row.seq), at: row.at.toISOString() };
}

export function checkpointFile(installation = installationId()): string {
  return join(config().dataDir, `audit-checkpoint-${installation}.json`);
}
