import { createHash } from "node:crypto";
import type { Actor } from "@/lib/access/actor";
import { basisHolds } from "@/lib/agent/basis";
import { AppError } from "@/lib/errors";

type Stored = { basis: string | null };

/** Tells which stored runs the actor's role still allows. One with no basis has kept nothing but its question. */
export async function visibleTo(actor: Actor): Promise<(run: Stored) => boolean> {
  const holds = await basisHolds(actor);
  return ({ basis }) => basis === null || holds(JSON.parse(basis));
}

/** A run under way has no basis yet, so its progress is shown only while this stays as it was at the start. */
export function accessDigest({ role, attributes }: Actor): string {
  return createHash("sha256").update(JSON.stringify({ role, attributes })).digest("base64url");
}

export function withheldError(): AppError {
  return new AppError("forbidden", "This answer used data that your role no longer allows.", "Ask the question again.");
}
