import type { Caller } from "@/lib/audit/event";

/** For whom a search is made. A call to an embeddings endpoint is recorded in their name, or else in the system's. */
export type Asker = { actor?: Caller; runId?: string; signal?: AbortSignal };
