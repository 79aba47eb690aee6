import type { Outcome, Progress, Status, Step } from "@/lib/agent/turn";

export type Answer = Omit<Outcome, "basis"> & {
  conversationId: string;
  runId: string;
  /** The id of the question's audit event. */
  auditId: string;
  durationMs: number;
};

/** A run's stream opens with "run", and ends with "answer" or "withheld". */
export type RunEvent =
  | { type: "run"; runId: string; conversationId: string }
  | Progress
  | { type: "answer"; answer: Answer }
  | { type: "withheld" };

export type NumberedEvent = { number: number; event: RunEvent };

export const feedbackReasons = ["wrong-figures", "misunderstood", "incomplete", "other"] as const;
export type Feedback = { rating: "up" | "down"; reason?: (typeof feedbackReasons)[number]; comment?: string };

/** A run as its owner sees it. Of a withheld one they see only that it took place: its question is empty. */
export type Run = {
  id: string;
  conversationId: string;
  createdAt: string;
  status: Status | "running" | "withheld";
  question: string;
  source?: string;
  mode?: "agent" | "chain";
  steps: Step[];
  answer?: Answer;
  feedback?: Feedback;
};

/** `title` is null when every turn is withheld. */
export type ConversationSummary = { id: string; title: string | null; updatedAt: string };
export type Conversation = ConversationSummary & { runs: Run[] };

/** Each step in its latest state, in the order in which they began. */
export function latestSteps(steps: Step[]): Step[] {
  return [...new Map(steps.map((step) => [step.id, step])).values()];
}
