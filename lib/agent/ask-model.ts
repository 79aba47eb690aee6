import type { BaseMessage } from "@langchain/core/messages";
import { isAppError } from "@/lib/errors";
import { activeModel } from "@/lib/models/active-model";
import { type ChatReply, chat } from "@/lib/models/chat";
import type { ChatTool } from "@/lib/models/prompt";
import { asStep, type Work } from "./work";

type Request = {
  purpose: string;
  tools?: ChatTool[];
  /** Makes the messages fit in so many tokens, the tools' definitions included. */
  prompt: (tokens: number) => BaseMessage[] | Promise<BaseMessage[]>;
};

const mostRefits = 2;

/** One model call as a step, counted in the question's usage. A prompt that proves too long is fitted again. */
export function askModel(work: Work, { purpose, tools, prompt }: Request): Promise<ChatReply> {
  const { actor, runId, signal } = work.question;
  const localOnly = work.model?.remote === false && work.openings.some(({ source }) => source.keepValuesLocal);
  return asStep(work, { kind: "model" }, async (update) => {
    for (let refits = 0; ; refits++) {
      const contextTokens = work.model?.contextTokens ?? 0;
      // A reasoning model spends its reply's tokens on thinking first.
      const maxTokens = Math.min(4096, Math.round(contextTokens / 6));
      const messages = await prompt((contextTokens - maxTokens) * 0.7 ** refits);
      const onQueued = (place: number): void => update({ kind: "queue", subject: String(place) });
      try {
        work.usage.modelCalls++;
        const reply = await chat({ actor, runId, signal, purpose, messages, tools, maxTokens, localOnly, onQueued });
        work.usage.promptTokens += reply.usage.promptTokens;
        work.usage.completionTokens += reply.usage.completionTokens;
        return reply;
      } catch (error) {
        if (!isAppError(error) || error.code !== "too_large" || refits >= mostRefits) throw error;
        const learnt = await activeModel(actor.role.name);
        if (learnt.state === "ready" && work.model) work.model.contextTokens = learnt.contextTokens;
      }
    }
  });
}
