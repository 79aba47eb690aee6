import { store } from "@/lib/store/store";
import { type Checkpoint, checkpointPublicKey, isSignedBy, keptCheckpoint } from "./checkpoints";
import { linkHash, payloadHash } from "./hashes";

export type Verification = { ok: boolean; events: number; firstBroken?: number; reason?: string };

type Row = { seq: bigint; text: string; hash: string; salt: string | null; payload: string | null };

const pageSize = 5000;

/** Walks the whole chain, and holds it against every signed checkpoint. */
export async function verifyLog(): Promise<Verification> {
  const checkpoints = await readCheckpoints();
  const publicKey = checkpointPublicKey();
  const events = await store().auditEvent.count();
  const broken = (firstBroken: number, reason: string): Verification => ({ ok: false, events, firstBroken, reason });
  let head = { seq: 0, hash: "" };
  for (let rows = await readLinks(0); rows.length > 0; rows = await readLinks(head.seq)) {
    for (const row of rows) {
      const seq = head.seq + 1;
      if (Number(row.seq) !== seq) return broken(seq, "missing");
      if (linkHash(head.hash, seq, row.text) !== row.hash) return broken(seq, "altered");
      if (payloadHash(row.salt ?? "", row.payload ?? "") !== JSON.parse(row.text).payload)
        return broken(seq, "altered");
      const signed = checkpoints.get(seq) ?? [];
      if (signed.some((one) => one.hash !== row.hash || !isSignedBy(publicKey, one))) return broken(seq, "rewritten");
      head = { seq, hash: row.hash };
    }
  }
  return [...checkpoints.keys()].some((seq) => seq > head.seq) ? broken(head.seq + 1, "cut") : { ok: true, events };
}

function readLinks(after: number): Promise<Row[]> {
  return store().$queryRaw`
    SELECT seq, link.text, hash, salt, payload.text AS payload
    FROM audit_links link LEFT JOIN audit_payloads payload USING (seq)
    WHERE seq > ${after} ORDER BY seq LIMIT ${pageSize}`;
}

async function readCheckpoints(): Promise<Map<number, Checkpoint[]>> {
  const stored = await store().auditCheckpoint.findMany();
  const bySeq = new Map<number, Checkpoint[]>(
    stored.map((row) => [Number(row.seq), [{ ...row, seq: Number(row.seq), at: row.at.toISOString() }]]),
  );
  const kept = keptCheckpoint();
  if (kept) bySeq.set(kept.seq, [...(bySeq.get(kept.seq) ?? []), kept]);
  return bySeq;
}
