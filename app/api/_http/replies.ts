import { z } from "zod";
import type { Answer } from "@/lib/conversations/run";
import type { Result } from "@/lib/sandbox/result";

// The fields that scripts may rely on, for the OpenAPI document. The type checker holds them to the real replies.

export const resultReply = z.object({
  auditId: z.string(),
  source: z.string(),
  sql: z.string().describe("As written, without the policy's rewriting"),
  columns: z.array(z.object({ name: z.string(), type: z.string() })),
  rows: z.array(z.array(z.string().nullable())).describe("The database's own text"),
  truncated: z.boolean(),
  findings: z.array(z.object({ rule: z.string(), severity: z.enum(["error", "warning"]), message: z.string() })),
});

export const answerReply = z.object({
  conversationId: z.string(),
  runId: z.string(),
  status: z.enum(["answered", "clarify", "confirm", "declined", "failed", "cancelled"]),
  text: z.string().describe("Markdown"),
  results: z.array(resultReply.extend({ verified: z.boolean() })),
  citations: z.array(
    z.object({ collection: z.string(), document: z.string(), page: z.number().optional(), quote: z.string() }),
  ),
  choices: z.array(z.string()).optional(),
  usage: z.object({ modelCalls: z.number(), promptTokens: z.number(), completionTokens: z.number() }),
});

({}) as [Result, Answer] satisfies [z.output<typeof resultReply>, z.output<typeof answerReply>];
