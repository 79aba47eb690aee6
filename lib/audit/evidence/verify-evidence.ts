import { createHash, type KeyObject } from "node:crypto";
import { AppError } from "@/lib/errors";
import { type Break, type ChainCheck, checkCheckpoint, checkLink, startChainCheck } from "../chain-check";
import { jsonOf } from "../event-of";
import { type Checkpoint, isSigned, statements } from "../signatures";
import { type EvidenceHeader, evidenceLineSchema } from "./lines";

export const fileReasons = {
  unsealed: "The links are whole, but another line of the file was changed, or its seal is missing.",
  unverified: "The log failed its verification when this was exported.",
};

type Fault = Break | { reason: keyof typeof fileReasons; firstBroken?: number; lastBroken?: undefined };
type Summary = Pick<EvidenceHeader, "from" | "to"> & { links: number; erased: number };
export type EvidenceVerdict = Summary & ({ ok: true } | ({ ok: false } & Fault));

type Lines = AsyncIterable<string> | Iterable<string>;
type Reading = { header: EvidenceHeader; chain: ChainCheck };

/** Checks an evidence file with no server. The key must come from elsewhere: a forger would put their own in the file. */
export async function verifyEvidence(
  lines: Lines,
  publicKeys: KeyObject[],
  outside?: Checkpoint,
): Promise<EvidenceVerdict> {
  if (outside && !isSigned(statements.checkpoint(outside), outside, publicKeys)) {
    throw new AppError("invalid", "The checkpoint was not signed with this key.");
  }
  const digest = createHash("sha256");
  let reading: Reading | undefined;
  let fault: Fault | undefined;
  let isSealed = false;

  for await (const text of lines) {
    if (text === "") continue;
    const line = evidenceLineSchema.safeParse(jsonOf(text)).data;
    if (line?.type === "header") reading ??= { header: line, chain: startChainCheck({ ...line, publicKeys }) };
    if (!reading) break;
    const { chain } = reading;

    if (line?.type === "link") fault = checkLink(chain, line);
    if (line?.type === "checkpoint") fault = checkCheckpoint(chain, line);
    if (line?.type === "verification" && !line.ok)
      fault = { reason: "unverified", firstBroken: Number(line.firstBroken) };
    if (outside?.seq === chain.head.seq) fault ??= checkCheckpoint(chain, outside);
    if (fault) break;
    isSealed = line?.type === "seal" && isSigned(statements.evidence(digest.copy().digest("hex")), line, publicKeys);
    digest.update(`${text}\n`);
  }

  if (!reading) throw new AppError("invalid", "This is not an evidence file.", "`askwarden audit export` makes one.");
  fault ??= faultAtTheEnd(reading, isSealed, outside);
  const { header, chain } = reading;
  const summary = { from: header.from, to: header.to, links: chain.head.seq - header.after.seq, erased: chain.erased };
  return fault ? { ok: false, ...summary, ...fault } : { ok: true, ...summary };
}

function faultAtTheEnd({ header, chain }: Reading, isSealed: boolean, outside?: Checkpoint): Fault | undefined {
  const { head, signedThrough } = chain;
  if (head.seq < header.through) return { reason: "cut", firstBroken: head.seq + 1, lastBroken: header.through };
  const isBeyond = outside !== undefined && outside.seq > head.seq;
  // A link that was signed before the period ended belongs in it.
  if (isBeyond && outside.at < header.to && head.seq > 0) return checkCheckpoint(chain, outside);
  if (signedThrough < head.seq) return { reason: "rewritten", firstBroken: signedThrough + 1, lastBroken: head.seq };
  if (!isSealed) return { reason: "unsealed" };
  if (isBeyond || (outside && outside.seq < header.after.seq)) {
    const message = `The checkpoint is of link ${outside.seq}, which this export does not reach.`;
    throw new AppError("invalid", message, `Export a period that takes in ${outside.at}.`);
  }
  return undefined;
}
