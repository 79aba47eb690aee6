import type { Outcome } from "@/lib/agent/turn";
import { languageOf } from "@/lib/agent/words";

const texts = {
  failed: {
    en: "The server stopped before this question was answered. Please ask it again.",
    zh: "服务器在回答完成前停止了，请重新提问。",
  },
  cancelled: { en: "Cancelled. Nothing more was run.", zh: "已取消，没有继续执行。" },
};

/** Stands in for the outcome of a run whose server stopped, or whose confirmation was turned down. */
export function unfinishedOutcome(status: "failed" | "cancelled", question: string): Outcome {
  return {
    status,
    text: texts[status][languageOf(question)],
    results: [],
    citations: [],
    usage: { modelCalls: 0, promptTokens: 0, completionTokens: 0 },
    sources: [],
    skills: [],
    followUps: [],
    actions: [],
    basis: { tables: [], skills: [], collections: [], tools: [] },
  };
}
