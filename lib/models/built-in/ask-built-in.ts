import { BaseChatModel, type BaseChatModelCallOptions } from "@langchain/core/language_models/chat_models";
import { AIMessage, AIMessageChunk, type BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import { raceWithSignal } from "@langchain/core/runnables";
import { AppError, isAppError, messageOf } from "@/lib/errors";
import { contextOverflow } from "../context-size";
import { type BuiltInSettings, nameOf } from "../model-settings";
import { type Prompt, sizeOf } from "../prompt";
import { type Reply, readReply } from "../read-reply";
import { withToolsInText } from "../tools-in-text";
import { processOf } from "./built-in-models";
import type { TemplateMessage } from "./protocol";

type CallOptions = BaseChatModelCallOptions & Pick<Prompt, "tools" | "maxTokens">;

/** One reply from a built-in model. If its process dies on the way, a new one gets one more try. */
export async function askBuiltIn(settings: BuiltInSettings, prompt: Prompt, signal?: AbortSignal): Promise<Reply> {
  const options = { tools: prompt.tools, maxTokens: prompt.maxTokens, signal, callbacks: [] };
  for (let isLastTry = false; ; isLastTry = true) {
    try {
      return readReply(
        [await raceWithSignal(new BuiltInModel(settings).invoke(prompt.messages, options), signal)],
        prompt,
      );
    } catch (error) {
      if (signal?.aborted || isAppError(error)) throw error;
      if (isLastTry) throw new AppError("unavailable", `The model ${nameOf(settings)} failed: ${messageOf(error)}.`);
    }
  }
}

class BuiltInModel extends BaseChatModel<CallOptions> {
  constructor(private readonly settings: BuiltInSettings) {
    super({});
  }

  _llmType(): string {
    return "node-llama-cpp";
  }

  async _generate(
    messages: BaseMessage[],
    { tools, maxTokens, signal }: this["ParsedCallOptions"],
  ): Promise<ChatResult> {
    const worker = processOf(this.settings);
    const { knowsTools, contextTokens } = await worker.loaded;
    const given = { messages, tools, maxTokens };
    const prompt = knowsTools ? given : withToolsInText(given);
    const result = await worker.generate({ ...prompt, messages: prompt.messages.map(toTemplateMessage) }, signal);
    if (result.type === "too-long") throw contextOverflow(this.settings, contextTokens, sizeOf(given) + maxTokens);

    const message = new AIMessageChunk({
      content: result.text,
      response_metadata: { finish_reason: result.cutOff ? "length" : "stop" },
      usage_metadata: {
        input_tokens: result.promptTokens,
        output_tokens: result.completionTokens,
        total_tokens: result.promptTokens + result.completionTokens,
        input_token_details: { cache_read: result.cachedTokens },
      },
    });
    return { generations: [{ text: result.text, message }] };
  }
}

function toTemplateMessage(message: BaseMessage): TemplateMessage {
  const content = message.text;
  if (!AIMessage.isInstance(message)) {
    return { role: message.type === "system" ? "system" : message.type === "tool" ? "tool" : "user", content };
  }
  const calls = (message.tool_calls ?? []).map(({ name, args }) => ({
    type: "function" as const,
    function: { name, arguments: args },
  }));
  return { role: "assistant", content, ...(calls.length > 0 && { tool_calls: calls }) };
}
