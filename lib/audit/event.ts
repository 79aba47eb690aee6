export const kinds = ["question", "query", "model", "tool", "skill", "export", "auth", "admin"] as const;
export const outcomes = ["started", "ok", "refused", "failed", "cancelled"] as const;

export type Kind = (typeof kinds)[number];
export type EventOutcome = (typeof outcomes)[number];

/** Plain JSON. Never result rows, prompts, model replies, secrets or a database's error text. */
export type Details = Record<string, unknown>;

/** Any `Actor` fits. */
export type Caller = { email: string; role: { name: string } };

/** What a link of the chain says. Its JSON text is what is stored and hashed. */
export type Link = {
  event: string;
  at: string;
  user: string;
  role: string;
  kind: Kind;
  outcome: EventOutcome;
  runId?: string;
  /** Askwarden's own look-ups, and reads of the log, which the dashboard keeps apart. */
  routine?: true;
  /** The salted hash of the link's details. */
  payload: string;
};

/** A link as it is stored and exported. `salt` and `payload` are null once its details are erased. */
export type StoredLink = { seq: number; text: string; hash: string; salt: string | null; payload: string | null };

/** An intent and its outcome, as one. `seq` and `lastSeq` are the numbers of the two links. */
export type AuditEvent = Details &
  Omit<Link, "event" | "payload"> & { id: string; seq: number; lastSeq: number; endedAt?: string; erased?: true };

export type EventPage = { events: AuditEvent[]; next: string | null };
