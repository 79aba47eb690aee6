import { AppError } from "@/lib/errors";
import { installationId } from "@/lib/store/store";
import { type Break, type ChainCheck, checkCheckpoint, checkLink, startChainCheck } from "./chain-check";
import { keptCheckpoint, storedCheckpoints } from "./checkpoints";
import type { StoredLink } from "./event";
import { catchUp, readProgress } from "./projection/project";
import { checkPage, checkTheRest, startProjectionCheck } from "./projection/projection-check";
import { linkPages } from "./read-chain";
import { latestErasure } from "./retention";
import { type Checkpoint, isSigned, ownPublicKeys, statements } from "./signatures";

/** The counts are of what was found whole, so they stop at a break. */
export type Verification = Partial<Break> & {
  ok: boolean;
  events: number;
  links: number;
  signedThrough: number;
  erased: number;
};

/** Walks the whole chain, and holds it against every checkpoint, one kept elsewhere too, and the projections against it. */
export async function verifyLog(outside?: Checkpoint): Promise<Verification> {
  if (outside && !isSigned(statements.checkpoint(outside), outside, ownPublicKeys())) {
    throw new AppError("invalid", "That checkpoint was not signed by this installation.");
  }
  for (;;) {
    const { erased } = await readProgress();
    const verification = await verifyOnce([keptCheckpoint(), outside].filter((kept) => kept !== undefined));
    // Retention at work behind the walk looks like tampering.
    if (verification.ok || (await readProgress()).erased === erased) return verification;
  }
}

async function verifyOnce(outside: Checkpoint[]): Promise<Verification> {
  const erasure = await latestErasure();
  const chain = startChainCheck({ publicKeys: ownPublicKeys(), installation: installationId(), erasure });
  const projections = startProjectionCheck();
  let broken: Break | undefined;

  async function walkTo(seq: number): Promise<boolean> {
    if (broken || seq <= chain.head.seq) return !broken;
    for await (const links of linkPages(chain.head.seq, seq)) {
      const stored = await storedCheckpoints(chain.head.seq, links.at(-1)?.seq);
      broken = checkLinks(chain, links, [...stored, ...outside]);
      if (broken) return false;
      await checkPage(projections, links);
    }
    return true;
  }

  // Read before the chain, so that a checkpoint past its end cannot be one that was signed meanwhile.
  const { head: earlyHead } = await readProgress();
  const pastTheEnd = [...(await storedCheckpoints(earlyHead)), ...outside];
  await catchUp();
  const { projected, head } = await readProgress();
  if (await walkTo(Math.min(projected, head))) await checkTheRest(projections, walkTo);

  for (const checkpoint of pastTheEnd)
    if (checkpoint.seq > chain.head.seq) broken ??= checkCheckpoint(chain, checkpoint);
  // Only links that were there are ever projected.
  if (projected > head) broken ??= { reason: "cut", firstBroken: head + 1, lastBroken: projected };
  if (projections.wrongAt !== undefined) broken ??= { reason: "projection", firstBroken: projections.wrongAt };
  const { signedThrough, erased } = chain;
  return { ok: !broken, events: projections.events, links: chain.head.seq, signedThrough, erased, ...broken };
}

function checkLinks(chain: ChainCheck, links: StoredLink[], checkpoints: Checkpoint[]): Break | undefined {
  const signed = new Set(checkpoints.map(({ seq }) => seq));
  for (const link of links) {
    let broken = checkLink(chain, link);
    const own = signed.has(link.seq) ? checkpoints.filter(({ seq }) => seq === link.seq) : [];
    for (const checkpoint of own) broken ??= checkCheckpoint(chain, checkpoint);
    if (broken) return broken;
  }
  return undefined;
}
