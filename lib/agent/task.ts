import type { BaseMessage } from "@langchain/core/messages";
import type { ToolCall } from "@/lib/models/read-reply";
import type { Example } from "@/lib/skills/examples-for";
import type { Tool } from "@/lib/tools/tool";
import type { Focus } from "./recall/focus";
import type { MentionedValue } from "./recall/mentioned-values";
import type { AnswerResult, PendingCall, UnfinishedCall } from "./turn";
import type { Place, Work } from "./work";

export type Specialist = "sql" | "documents" | "tools";

/** What was found for a question with no model. */
export type Recalled = {
  /** Those who could answer, the likeliest first. */
  specialists: Specialist[];
  /** The question sets the data beside a document, so it takes both analysts. */
  needsBoth?: boolean;
  /** Those whom the role allows at all. */
  available: Specialist[];
  /** The skills to name in the prompt. */
  listed: string[];
  /** The likeliest first. */
  tables: Place[];
  /** Whether the question shares a word with any of them, or is close in meaning. */
  isRelated: boolean;
  /** Undefined if the question names nothing in them. */
  focus?: Focus;
  values: MentionedValue[];
  examples: Example[];
  tools: Tool[];
};

/** How a specialist, or the whole question, ended. */
export type Ending =
  /** The model's words, not yet held against the evidence. `lacks` is the analyst of two who found nothing. */
  | { kind: "prose"; text: string; lacks?: "sql" | "documents" }
  /** The evidence speaks for itself. */
  | { kind: "evidence" }
  /** An answer made from the catalog. */
  | { kind: "catalog"; text: string }
  | { kind: "clarify"; text: string; choices?: string[]; unfinished?: UnfinishedCall; isOwnWords?: boolean }
  | { kind: "declined"; text: string; isOwnWords?: boolean }
  | { kind: "confirm"; pending: PendingCall[] }
  /** Whatever was found is given, and `text` says what is missing. */
  | { kind: "stopped"; text: string }
  | { kind: "failed"; text: string; needsModel?: boolean }
  | { kind: "cancelled" };

/** One specialist at work on one question. */
export type Task = {
  work: Work;
  recalled: Recalled;
  specialist: Specialist;
  text: string;
  /** The model's replies and the tools' answers so far. */
  exchange: BaseMessage[];
  /** What the model has just asked for. */
  calls: ToolCall[];
  /** The asker has confirmed `calls`. */
  isConfirmed: boolean;
  steps: number;
  /** How each call ended, by its text: undefined if well, else the reason. */
  attempts: Map<string, string | undefined>;
  failures: string[];
  /** The checker's warnings that the model has been told of, and the last query that one held back. */
  warned: Set<string>;
  heldBack?: ToolCall;
  wasReminded: boolean;
  /** Its first reply was a refusal, and it was asked again with more to look at. */
  hasRefused?: boolean;
  /** The SQL analyst starts with no tools on offer, which halves its instructions and keeps a small model to SQL. */
  hasTools: boolean;
  results: AnswerResult[];
  /** Those of them that were sent back for leaving out part of the question. */
  doubted: AnswerResult[];
  ending?: Ending;
};

export function startTask(work: Work, recalled: Recalled, specialist: Specialist, text: string): Task {
  return {
    work,
    recalled,
    specialist,
    text,
    exchange: [],
    calls: [],
    isConfirmed: false,
    steps: 0,
    attempts: new Map(),
    failures: [],
    warned: new Set(),
    wasReminded: false,
    hasTools: specialist !== "sql" || work.loaded.some(({ references }) => Object.keys(references).length > 0),
    results: [],
    doubted: [],
  };
}
