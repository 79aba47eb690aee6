import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk } from "@langchain/core/outputs";
import {
  ChatOpenAICompletions,
  type ChatOpenAIFields,
  convertMessagesToCompletionsMessageParams,
  type OpenAIClient,
} from "@langchain/openai";
import { reasoningKeys } from "../read-reply";
import { textOf } from "../text-of";
import type { Habits } from "./habits";

type Delta = OpenAIClient.ChatCompletionChunk.Choice.Delta & Record<string, unknown>;

/**
 * Chat Completions as compatible servers speak it. The stock class chooses fields by the model's name, never sends
 * reasoning back, and loses a finish reason or tool call that arrives without a delta or role.
 */
export class TolerantCompletions extends ChatOpenAICompletions {
  constructor(
    fields: ChatOpenAIFields,
    private readonly reasoningHabit: Habits["reasoning"],
  ) {
    super(fields);
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    { signal, tools }: this["ParsedCallOptions"],
    _run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    const request = {
      ...this.modelKwargs,
      model: this.model,
      messages: messages.flatMap((message) => this.toWire(message)),
      tools: tools?.length ? (tools as OpenAIClient.ChatCompletionTool[]) : undefined,
      stream: true as const,
    };
    for await (const event of await this.completionWithRetry(request, { signal })) {
      const message = chunkOf(event);
      yield new ChatGenerationChunk({ message, text: textOf(message) });
    }
  }

  private toWire(message: BaseMessage): OpenAIClient.ChatCompletionMessageParam[] {
    const wire = convertMessagesToCompletionsMessageParams({ messages: [message] });
    if (message.type !== "ai" || this.reasoningHabit === "never") return wire;
    const required = this.reasoningHabit === "always" ? { reasoning_content: "" } : {};
    return wire.map((sent) => ({ ...sent, ...required, ...reasoningIn(message.additional_kwargs) }));
  }
}

function chunkOf({ choices, usage }: OpenAIClient.ChatCompletionChunk): AIMessageChunk {
  const choice = choices?.[0];
  const delta = (choice?.delta ?? {}) as Delta;
  return new AIMessageChunk({
    content: delta.content ?? delta.refusal ?? "",
    additional_kwargs: reasoningIn(delta),
    tool_call_chunks: delta.tool_calls?.map(({ id, index, function: call }) => ({
      id,
      index,
      name: call?.name,
      args: typeof call?.arguments === "string" ? call.arguments : JSON.stringify(call?.arguments ?? undefined),
    })),
    response_metadata: { finish_reason: choice?.finish_reason },
    usage_metadata: usage
      ? {
          input_tokens: usage.prompt_tokens,
          output_tokens: usage.completion_tokens,
          total_tokens: usage.total_tokens,
          input_token_details: { cache_read: usage.prompt_tokens_details?.cached_tokens },
        }
      : undefined,
  });
}

function reasoningIn(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    reasoningKeys.filter((key) => typeof fields[key] === "string").map((key) => [key, fields[key]]),
  );
}
