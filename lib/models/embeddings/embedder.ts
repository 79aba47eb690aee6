import type { Caller } from "@/lib/audit/event";

/** For whom a text is embedded. The call is recorded in their name, or else in the system's. */
export type Asker = { actor?: Caller; runId?: string; signal?: AbortSignal };

export type Embedder = {
  /** What people see: no folder and no address. */
  name: string;
  /** Whether texts leave this machine. */
  remote: boolean;
  /** How many texts to pass at once. */
  batchSize: number;
  /** Whether the model behind the name can change while Askwarden runs. */
  replaceable: boolean;
  /** The model's numbers for each text. It throws `invalid` if the texts are at fault, and `unavailable` otherwise. */
  embed(texts: string[], asker: Asker): Promise<Float32Array[]>;
  close(): Promise<void>;
};
