import { createHash } from "node:crypto";
import { z } from "zod";
import { installationId, store, storePool } from "@/lib/store/store";
import { accessHistory } from "../access-history";
import { signCheckpoint, storedCheckpoints } from "../checkpoints";
import type { AuditEvent, Caller } from "../event";
import { timeSchema } from "../event-filter";
import { lineOf } from "../json-lines";
import { eventPages } from "../list-events";
import { catchUp } from "../projection/project";
import { linkPages } from "../read-chain";
import { latestErasure } from "../retention";
import { ownPublicKeys, pemOf, signatureOf, statements } from "../signatures";
import { verifyLog } from "../verify";
import { type EvidenceHeader, type EvidenceLine, evidenceFormat } from "./lines";

/** Left out, it runs from the start of the log, or up to now. */
export const evidencePeriodSchema = z
  .object({ from: timeSchema.optional(), to: timeSchema.optional() })
  .refine(({ from, to }) => !from || Date.parse(from) < Math.min(Date.now(), to ? Date.parse(to) : Date.now()), {
    path: ["from"],
    error: "must be in the past, and earlier than to",
  });

type Period = z.infer<typeof evidencePeriodSchema>;

/** A period's evidence as JSON lines: who could see what, every change, and the chain, sealed with the log's key. */
export async function* writeEvidence(period: Period, actor: Caller): AsyncGenerator<string> {
  const digest = createHash("sha256");
  for await (const lines of evidenceLines(await headerOf(period, actor))) {
    const text = lines.map(lineOf).join("");
    digest.update(text);
    yield text;
  }
  yield lineOf({ type: "seal", ...signatureOf(statements.evidence(digest.digest("hex"))) });
}

async function* evidenceLines(header: EvidenceHeader): AsyncGenerator<EvidenceLine[]> {
  const { from, to } = header;
  yield [header];
  yield (await accessHistory(Date.parse(from), Date.parse(to) - 1)).map((span) => ({ type: "access", ...span }));
  const changes: AuditEvent[] = [];
  for await (const page of eventPages({ kind: "admin", from, to })) changes.push(...page);
  yield changes.reverse().map((change) => ({ ...change, type: "change" }));

  let last = header.after;
  for await (const links of linkPages(last.seq, header.through)) {
    const stored = await storedCheckpoints(last.seq, links.at(-1)?.seq);
    const checkpoints = new Map(stored.map((checkpoint) => [checkpoint.seq, checkpoint]));
    yield links.flatMap((link): EvidenceLine[] => {
      const checkpoint = checkpoints.get(link.seq);
      return [{ type: "link", ...link }, ...(checkpoint ? [{ type: "checkpoint", ...checkpoint } as const] : [])];
    });
    last = links.at(-1) ?? last;
  }

  // The whole log is held against the last link as it was sent, and only then is that link vouched for.
  const closing = last.seq > 0 ? signCheckpoint(last) : undefined;
  const verification = await verifyLog(closing);
  if (closing && verification.ok) yield [{ type: "checkpoint", ...closing }];
  yield [{ type: "verification", ...verification }];
}

async function headerOf(period: Period, actor: Caller): Promise<EvidenceHeader> {
  const exportedAt = new Date();
  await catchUp();
  const from = new Date(period.from ?? 0);
  const to = new Date(Math.min(period.to ? Date.parse(period.to) : Number.POSITIVE_INFINITY, exportedAt.getTime() + 1));
  const sql = `SELECT min(seq) FILTER (WHERE at >= $1) AS first, max("lastSeq") AS last FROM audit_events WHERE at < $2`;
  const [{ first, last }] = (await storePool().query(sql, [from, to])).rows;
  const seq = first === null ? 0 : Number(first) - 1;
  return {
    type: "header",
    format: evidenceFormat,
    installation: installationId(),
    from: from.toISOString(),
    to: to.toISOString(),
    exportedAt: exportedAt.toISOString(),
    exportedBy: actor.email,
    publicKey: pemOf(ownPublicKeys()),
    after: { seq, hash: (await store().auditLink.findUnique({ where: { seq } }))?.hash ?? "" },
    through: first === null ? 0 : Number(last),
    erasure: await latestErasure(),
  };
}
