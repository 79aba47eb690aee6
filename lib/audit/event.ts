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
  /** The salted hash of the link's details. */
  payload: string;
};

/** An intent and its outcome, as one. */
export type AuditEvent = Details & Omit<Link, "event" | "payload"> & { id: string; seq: number };
