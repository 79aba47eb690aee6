import type { Actor } from "@/lib/access/actor";
import type { ErrorCode } from "@/lib/errors";
import type { Result } from "@/lib/sandbox/result";
import type { Skill } from "@/lib/skills/skill";

export type Status = "answered" | "clarify" | "confirm" | "declined" | "failed" | "cancelled";

/** A piece of work that the asker can watch. It is reported again, under the same id, when its state changes. */
export type Step = {
  id: string;
  kind: "recall" | "verified" | "skill" | "queue" | "model" | "query" | "tool" | "documents";
  state: "running" | "done" | "failed";
  /** What it works on, as plain text: a skill's name, the SQL, a place in the queue. */
  subject?: string;
  /** Why it failed, in plain words. */
  note?: string;
  code?: ErrorCode;
};

export type AnswerResult = Result & { verified: boolean };
export type Citation = {
  collection: string;
  document: string;
  page?: number;
  date?: string;
  /** Words that really occur in the passage. */
  quote: string;
  /** The passage's id. */
  passage: string;
};
export type Usage = { modelCalls: number; promptTokens: number; completionTokens: number };

/** Calls that wait for the asker's confirmation. They are stored, and run as stored under the policy of that moment. */
export type PendingCall = { tool: string; input: Record<string, unknown>; verified?: boolean };

/** The access that a turn used. Once any of it no longer holds, the whole turn is withheld. */
export type Basis = {
  /** `view` is a digest of the masks, filter and attributes under which the columns were read. */
  tables: { source: string; table: string; columns: string[]; view: string }[];
  skills: string[];
  collections: string[];
  tools: string[];
};

/** A verified question with its `{parameters}`, and what the asker wrote for each. */
export type Template = { wording: string; values: Record<string, string> };

/** `lacks` names the argument that was asked for. */
export type UnfinishedCall = PendingCall & { lacks: string };

/** How a question ended. Plain JSON, stored with its run. */
export type Outcome = {
  status: Status;
  /** Markdown, in the question's language. */
  text: string;
  results: AnswerResult[];
  citations: Citation[];
  usage: Usage;
  /** The sources that the answer rests on. */
  sources: string[];
  skills: { name: string; version: number }[];
  model?: string;
  /** With "clarify": answers that the asker can pick. */
  choices?: string[];
  /** With "clarify": the call that the picked choice completes. */
  unfinished?: UnfinishedCall;
  /** With "confirm". */
  pending?: PendingCall[];
  /** With "failed": set when no model is ready, so that the page can link to the model settings. */
  needsModel?: boolean;
  /** For a verified question with parameters, so that it can be asked with others. */
  template?: Template;
  /** Questions worth asking next. */
  followUps: string[];
  /** The buttons of the skills that answered. */
  actions: { label: string; ask: string }[];
  basis: Basis;
};

export type Turn = { question: string; outcome: Outcome };

export type Progress = { type: "step"; step: Step } | { type: "result"; result: AnswerResult };

export type Question = {
  actor: Actor;
  runId: string;
  text: string;
  /** The conversation's earlier turns, oldest first, without those that are withheld. */
  history: Turn[];
  source?: string;
  timeZone?: string;
  /** "chain" is recall, one query and an explanation, with no further steps. */
  mode?: "agent" | "chain";
  /** The outcome whose pending calls the asker has just confirmed. */
  confirmed?: Outcome;
  /** Unpublished skills to try. They are loaded, and stand in for the published ones of the same names. */
  draftSkills?: Skill[];
  signal: AbortSignal;
  report: (progress: Progress) => void;
};
