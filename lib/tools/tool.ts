import type { z } from "zod";
import type { Actor } from "@/lib/access/actor";

export type ToolInput = Record<string, unknown>;

/** `text` is bounded in size. `links` are the pages that it came from, which the answer cites. */
export type ToolOutput = { text: string; links?: { title: string; url: string }[] };

/** Something that the agent can call, beyond its own tools for data and documents. */
export type Tool = {
  name: string;
  description: string;
  schema: z.ZodObject;
  /** It changes something, so each call waits for the asker's confirmation. */
  changes: boolean;
  /** It sends the model's words to a service outside the company. */
  outside: boolean;
  /** Its text is the answer, with no further model call. */
  returnDirect: boolean;
  /** The answers to offer when the asker is asked for a missing argument. */
  choices?: Record<string, string[]>;
  /** Validates, records the call, and makes it within its limits. Throws an `AppError` that the model may read. */
  call(input: ToolInput, context: { actor: Actor; runId?: string; signal?: AbortSignal }): Promise<ToolOutput>;
};
