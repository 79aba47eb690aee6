import type { LlamaContextSequence, Token } from "node-llama-cpp";
import { isLooping } from "../is-looping";
import type { ChatFormat } from "./chat-format";
import type { Job, Result } from "./protocol";

// A batch cannot be interrupted, so this is how long Stop can take to free the model.
const batchTokens = 256;
const shortestReplyTokens = 128;

/** The likeliest reply. Only the part of the prompt that differs from the context's present tokens is evaluated. */
export async function generate(
  sequence: LlamaContextSequence,
  format: ChatFormat,
  job: Job,
  signal: AbortSignal,
): Promise<Result> {
  const prompt = format.tokenize(job);
  // A full context would be shifted, which silently drops the instructions.
  const maxTokens = Math.min(job.maxTokens, sequence.contextSize - prompt.length - 2);
  if (maxTokens < Math.min(job.maxTokens, shortestReplyTokens)) return { type: "too-long" };

  // The last token is always evaluated, since that is what yields the first of the reply.
  const head = prompt.slice(0, -1);
  await sequence.adaptStateToTokens(head, false);
  const cachedTokens = sequence.nextTokenIndex;
  for (let at = cachedTokens; at < head.length && !signal.aborted; at += batchTokens) {
    await sequence.evaluateWithoutGeneratingNewTokens(head.slice(at, at + batchTokens));
  }

  const reply: Token[] = [];
  let cutOff = false;
  if (!signal.aborted) {
    for await (const token of sequence.evaluate(prompt.slice(-1), { temperature: 0 })) {
      reply.push(token);
      cutOff = reply.length >= maxTokens || (reply.length % 16 === 0 && isLooping(sequence.model.detokenize(reply)));
      if (cutOff || signal.aborted) break;
    }
  }
  return {
    type: "generated",
    // With special tokens, because some vocabularies count `<tool_call>` and `<think>` among them.
    text: sequence.model.detokenize(reply, true),
    cutOff,
    promptTokens: prompt.length,
    cachedTokens,
    completionTokens: reply.length,
  };
}
