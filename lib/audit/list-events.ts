import { z } from "zod";
import { store } from "@/lib/store/store";
import { type AuditEvent, type Details, type EventOutcome, type Kind, kinds, outcomes } from "./event";

export const eventFilterSchema = z.object({
  user: z.string().toLowerCase().optional(),
  role: z.string().optional(),
  kind: z.enum(kinds).optional(),
  outcome: z.enum(outcomes).optional(),
  runId: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.coerce.number().int().min(1).optional(),
});

export type EventFilter = z.infer<typeof eventFilterSchema>;
export type EventPage = { events: AuditEvent[]; next: string | null };

/** Newest first. */
export async function listEvents({ limit, cursor, ...matching }: EventFilter): Promise<EventPage> {
  const found = await store().auditEvent.findMany({
    where: { ...matching, seq: { lt: cursor } },
    orderBy: { seq: "desc" },
    take: limit + 1,
  });
  const rows = found.slice(0, limit);
  const payloads = await store().auditPayload.findMany({
    where: { seq: { in: rows.flatMap((row) => [row.seq, row.lastSeq]) } },
  });
  const details = new Map(payloads.map((payload) => [payload.seq, JSON.parse(payload.text) as Details]));
  const events = rows.map(({ seq, lastSeq, ...row }) => ({
    ...details.get(seq),
    ...details.get(lastSeq),
    ...row,
    seq: Number(seq),
    at: row.at.toISOString(),
    kind: row.kind as Kind,
    outcome: row.outcome as EventOutcome,
    runId: row.runId ?? undefined,
  }));
  return { events, next: found.length > limit ? String(rows.at(-1)?.seq) : null };
}
