import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { Tool, ToolInput, ToolOutput } from "./tool";

export type ToolWork = (input: ToolInput, actor: Actor, signal: AbortSignal) => Promise<ToolOutput>;

const timeoutMs = 15_000;
const longestText = 8000;

/** Gives a tool what every tool has: validated input, a record before the call, and limits on time and size. */
export function guardedTool(facts: Omit<Tool, "call">, work: ToolWork): Tool {
  const { name, schema } = facts;
  return {
    ...facts,
    call: (input, { actor, runId, signal }) =>
      audited({ actor, runId, kind: "tool", details: { tool: name, input } }, async () => {
        const parsed = schema.safeParse(input);
        if (!parsed.success) throw new AppError("invalid", `Wrong arguments: ${z.prettifyError(parsed.error)}`);
        const output = await withinTime(name, signal, (limited) => work(parsed.data, actor, limited));
        if (output.text.length <= longestText) return output;
        return { ...output, text: `${output.text.slice(0, longestText).toWellFormed()} (cut)` };
      }),
  };
}

/** Stops waiting even for work that pays no heed to its signal. */
async function withinTime<T>(
  name: string,
  stop: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const cancel = (): void => limit.abort(new AppError("cancelled", "The question was stopped."));
  const timer = setTimeout(() => limit.abort(new AppError("timeout", `${name} did not answer in time.`)), timeoutMs);
  stop?.addEventListener("abort", cancel);
  try {
    if (stop?.aborted) cancel();
    limit.signal.throwIfAborted();
    return await new Promise<T>((resolve, reject) => {
      limit.signal.addEventListener("abort", () => reject(limit.signal.reason));
      work(limit.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    stop?.removeEventListener("abort", cancel);
  }
}
