import { z } from "zod";
import { type AuditEvent, type Details, kinds, type Link, outcomes, type StoredLink } from "./event";

const linkSchema = z.object({
  event: z.string(),
  at: z.iso.datetime(),
  user: z.string(),
  role: z.string(),
  kind: z.enum(kinds),
  outcome: z.enum(outcomes),
  runId: z.string().optional(),
  routine: z.literal(true).optional(),
  payload: z.string(),
});

/** What one link says, as an event of its own. A link that tampering has made unreadable says nothing. */
export function eventOf({ seq, text, payload }: StoredLink): AuditEvent | undefined {
  const link = linkOf(text);
  if (!link) return undefined;
  const { event: id, at, user, role, kind, outcome, runId, routine } = link;
  const details = payload === null ? undefined : (jsonOf(payload) as Details | undefined);
  // Every field of the link comes last, even an absent one, so that no detail can stand in for it.
  const erased = details ? undefined : true;
  return { ...details, id, seq, lastSeq: seq, at, user, role, kind, outcome, runId, routine, erased };
}

/** An intent, with what its outcome adds. */
export function ended(intent: AuditEvent, outcome: AuditEvent): AuditEvent {
  const { seq, at } = intent;
  return { ...intent, ...outcome, seq, at, endedAt: outcome.at, erased: intent.erased ?? outcome.erased };
}

/** Takes links in order and gives the events that they begin or end. `open` holds those that await an outcome, by id. */
export function foldLinks(links: StoredLink[], open: Map<string, AuditEvent>): AuditEvent[] {
  const touched = new Map<number, AuditEvent>();
  for (const said of links.map(eventOf)) {
    if (!said) continue;
    const intent = open.get(said.id);
    const event = intent ? ended(intent, said) : said;
    if (event.outcome === "started") open.set(event.id, event);
    else open.delete(event.id);
    touched.set(event.seq, event);
  }
  return [...touched.values()];
}

export function linkOf(text: string): Link | undefined {
  return linkSchema.safeParse(jsonOf(text)).data;
}

export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
