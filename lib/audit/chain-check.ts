import type { KeyObject } from "node:crypto";
import type { StoredLink } from "./event";
import { linkOf } from "./event-of";
import { linkHash, payloadHash } from "./hashes";
import { type Checkpoint, type Erasure, isSigned, statements } from "./signatures";

export const breakReasons = {
  missing: "A link is missing or out of order.",
  altered: "A link or its details were changed.",
  erased: "A link's details were removed, and retention did not remove them.",
  rewritten: "Links were rewritten after they were signed.",
  forged: "A signature is not this key's.",
  cut: "The end was cut off.",
  projection: "The chain is whole, but the dashboard's tables differ from it.",
};

/** A rewrite shows only at the next checkpoint, so it is known to lie between `firstBroken` and `lastBroken`. */
export type Break = { reason: keyof typeof breakReasons; firstBroken: number; lastBroken?: number };
export type Head = { seq: number; hash: string };

export type ChainCheck = {
  /** The last link taken in. */
  head: Head;
  /** The last link that a checkpoint vouches for. */
  signedThrough: number;
  /** How many links lack their details by retention. */
  erased: number;
  erasedThrough: number;
  publicKeys: KeyObject[];
};

type Start = { publicKeys: KeyObject[]; installation: string; erasure?: Erasure; after?: Head };

/** The state of a walk along the chain, in the store or in an export. */
export function startChainCheck({
  publicKeys,
  installation,
  erasure,
  after = { seq: 0, hash: "" },
}: Start): ChainCheck {
  const isAllowed = erasure && isSigned(statements.erasure(installation, erasure.through), erasure, publicKeys);
  return {
    head: after,
    signedThrough: after.seq,
    erased: 0,
    erasedThrough: isAllowed ? erasure.through : 0,
    publicKeys,
  };
}

/** Takes in the next link, unless it breaks the chain. */
export function checkLink(check: ChainCheck, { seq, text, hash, salt, payload }: StoredLink): Break | undefined {
  const firstBroken = check.head.seq + 1;
  if (seq !== firstBroken) return { reason: "missing", firstBroken };
  const link = linkOf(text);
  if (!link || linkHash(check.head.hash, seq, text) !== hash) return { reason: "altered", firstBroken };
  if (payload === null) {
    if (seq > check.erasedThrough || link.kind === "admin") return { reason: "erased", firstBroken };
    check.erased++;
  } else if (salt === null || salt.includes("\n") || payloadHash(salt, payload) !== link.payload) {
    // A line break parts the two in the hash, so one in the salt could take over the start of the details.
    return { reason: "altered", firstBroken };
  }
  check.head = { seq, hash };
  return undefined;
}

/** Holds the walk against a checkpoint of its last link, or, once it has ended, of a later one. */
export function checkCheckpoint(check: ChainCheck, checkpoint: Checkpoint): Break | undefined {
  const { seq, hash } = checkpoint;
  const isGenuine = isSigned(statements.checkpoint(checkpoint), checkpoint, check.publicKeys);
  if (!isGenuine) return { reason: "forged", firstBroken: seq };
  if (seq > check.head.seq) return { reason: "cut", firstBroken: check.head.seq + 1, lastBroken: seq };
  if (hash !== check.head.hash) {
    return { reason: "rewritten", firstBroken: Math.min(check.signedThrough + 1, seq), lastBroken: seq };
  }
  check.signedThrough = seq;
  return undefined;
}
