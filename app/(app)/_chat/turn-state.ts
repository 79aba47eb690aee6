import type { AnswerResult } from "@/lib/agent/turn";
import { latestSteps, type Run } from "@/lib/conversations/run";
import type { WatchEvent } from "./watch-run";

/** A run as the page holds it. `key` is there from the start, `id` only once the server has taken the question. */
export type TurnState = Omit<Run, "id" | "conversationId" | "createdAt"> & {
  key: string;
  id?: string;
  results: AnswerResult[];
  reconnecting?: boolean;
};

export function turnOf(run: Run, key = run.id): TurnState {
  return { ...run, key, results: run.answer?.results ?? [] };
}

export function applyEvent(turn: TurnState, event: WatchEvent): TurnState {
  switch (event.type) {
    case "connection":
      return { ...turn, reconnecting: event.lost };
    case "run":
      return { ...turn, id: event.runId, status: "running", answer: undefined };
    case "step":
      return { ...turn, steps: latestSteps([...turn.steps, event.step]) };
    case "result": {
      const others = turn.results.filter(({ auditId }) => auditId !== event.result.auditId);
      return { ...turn, results: [...others, event.result] };
    }
    case "answer": {
      const { answer } = event;
      // A result that is already on the page keeps its identity, so that its chart is not drawn again.
      const results = answer.results.map((result) => turn.results.find((shown) => isSame(shown, result)) ?? result);
      return { ...turn, status: answer.status, answer, results };
    }
    case "withheld":
      return { key: turn.key, id: turn.id, status: "withheld", question: "", steps: [], results: [] };
  }
}

function isSame(a: AnswerResult, b: AnswerResult): boolean {
  return a.auditId === b.auditId && a.verified === b.verified && a.findings.length === b.findings.length;
}
