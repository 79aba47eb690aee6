import { setTimeout as sleep } from "node:timers/promises";
import { AIMessageChunk } from "@langchain/core/messages";
import { LRUCache } from "lru-cache";
import { AppError, isAppError } from "@/lib/errors";
import { watchdog } from "@/lib/net/watchdog";
import { singleton } from "@/lib/singleton";
import { contextOverflow } from "../context-size";
import { isLooping } from "../is-looping";
import { identityOf } from "../model-settings";
import { type Prompt, sizeOf } from "../prompt";
import { type Reply, readReply } from "../read-reply";
import { textOf } from "../text-of";
import { withToolsInText } from "../tools-in-text";
import { type Endpoint, endpointModel } from "./endpoint-model";
import { failureOf, overflowIn } from "./failure";
import { type Habits, lessonFrom, usualHabits } from "./habits";
import { silentLimit } from "./silent-limit";

const retries = 3;
const firstWaitMs = 500;
const longestWaitMs = 30_000;
const reasoningTokens = 8192;
const cutShort = new AIMessageChunk({ content: "", response_metadata: { finish_reason: "length" } });

// Forgotten after an hour, since the server behind an address can be replaced.
const learnt = singleton("models.habits", () => new LRUCache<string, Habits>({ max: 100, ttl: 3_600_000 }));

/** One reply from a server. It adapts to what the server refuses, and tries again after a passing failure. */
export async function askEndpoint(endpoint: Endpoint, prompt: Prompt, signal?: AbortSignal): Promise<Reply> {
  const { settings } = endpoint;
  const identity = identityOf(settings) + JSON.stringify(settings.extraFields);
  let habits = learnt().get(identity) ?? usualHabits;
  const known = habits;

  for (let failures = 0; ;) {
    try {
      const chunks = await receive(endpoint, habits, prompt, signal);
      const reply = readReply(chunks, prompt);
      const limit = silentLimit(settings, prompt, chunks);
      if (limit) throw contextOverflow(settings, limit);

      if (reply.cutOff && !habits.reasons && seemsToReason(reply, habits)) {
        habits = { ...habits, reasons: true };
        continue;
      }
      if (habits !== known) learnt().set(identity, habits);
      return reply;
    } catch (thrown) {
      signal?.throwIfAborted();
      if (isAppError(thrown)) throw thrown;
      const failure = failureOf(thrown, endpoint);
      const overflow = overflowIn(failure);
      if (overflow) throw contextOverflow(settings, overflow.limit, sizeOf(prompt) + prompt.maxTokens);
      const lesson = failure.status && failure.status !== 429 && lessonFrom(failure.said, habits);
      if (lesson) {
        habits = { ...habits, ...lesson };
        continue;
      }
      const wait = failure.retryAfterMs ?? firstWaitMs * 2 ** failures * (0.75 + Math.random() / 2);
      failures += 1;
      if (!failure.passing || failures > retries || wait > longestWaitMs) throw failure.error;
      await sleep(wait, undefined, { signal });
    }
  }
}

function seemsToReason({ text, toolCalls, message }: Reply, habits: Habits): boolean {
  const saidNothing = !text && toolCalls.length === 0;
  return saidNothing || Object.values(message.additional_kwargs).some(Boolean) || habits.limitField !== "max_tokens";
}

async function receive(
  endpoint: Endpoint,
  habits: Habits,
  given: Prompt,
  stop?: AbortSignal,
): Promise<AIMessageChunk[]> {
  const { model, timeoutSeconds, contextTokens } = endpoint.settings;
  const prompt = habits.tools === "written" ? withToolsInText(given) : given;
  const room = Math.max(0, contextTokens - sizeOf(prompt) - prompt.maxTokens);
  const maxTokens = prompt.maxTokens + (habits.reasons ? Math.min(reasoningTokens, room) : 0);

  stop?.throwIfAborted();
  const silence = watchdog(timeoutSeconds * 1000, "silence", stop);
  const chunks: AIMessageChunk[] = [];
  let text = "";
  try {
    const options = { tools: prompt.tools, strict: false, signal: silence.signal, callbacks: [] };
    const client = endpointModel(endpoint, habits, { ...prompt, maxTokens });
    for await (const chunk of await client.stream(prompt.messages, options)) {
      chunks.push(chunk);
      text += textOf(chunk) + (chunk.tool_call_chunks ?? []).map(({ args }) => args).join("");
      silence.refresh();
      if (chunks.length % 16 === 0 && isLooping(text)) return [...chunks, cutShort];
    }
  } catch (error) {
    if (!silence.signal.aborted) throw error;
    throw new AppError("unavailable", `The model ${model} sent nothing for ${timeoutSeconds} seconds.`);
  } finally {
    silence.end();
  }

  if (chunks.length === 0) throw new Error("its address sent no chat reply");
  const finish = chunks.findLast((chunk) => chunk.response_metadata.finish_reason)?.response_metadata.finish_reason;
  if (finish === "content_filter")
    throw new AppError("unavailable", `The content filter of ${model} stopped the reply.`);
  const ended = finish
    ? !/error|abort|insufficient/.test(String(finish))
    : chunks.some((chunk) => chunk.usage_metadata);
  if (!ended) throw new Error("its reply broke off");
  return chunks;
}
