// What the routes under /api/v1/skills and /api/v1/review reply with. Types only, so that pages can import them.
import type { Outcome, Step } from "@/lib/agent/turn";
import type { Feedback } from "@/lib/conversations/run";
import type { Score } from "@/lib/evals/score";
import type { Problem, SkillFiles, SkillType } from "@/lib/skills/skill";
import type { Dialect, Table } from "@/lib/sources/catalog";

/** Over the last 30 days. A success is an answer without a thumbs-down. The rate runs from 0 to 1. */
export type SkillUsage = { questions: number; successes: number; thumbsDown: number; successRate: number | null };

/** Estimates: for its line in the list of skills, for its text once loaded, and for all its references. */
export type TokenCost = { listed: number; loaded: number; references: number };

/** All that an asker learns of a skill. */
export type SkillLabel = { name: string; description: string };

export type OpenSkillSummary = SkillLabel & {
  editable: true;
  /** "draft" has never been published. */
  state: "draft" | "published" | "disabled";
  /** 0 for a draft. */
  version: number;
  release?: string;
  type: SkillType;
  tags: string[];
  source?: string;
  updatedAt: string;
  /** Whether the caller has a draft of it. */
  hasDraft: boolean;
  /** What has broken in the published version since it was checked. Empty if it is healthy, or disabled. */
  health: Problem[];
  usage: SkillUsage;
};

/** A skill that is granted but names things outside the editor's role is only a label to them. */
export type SkillSummary = OpenSkillSummary | (SkillLabel & { editable: false });

/** `tokens` is missing if the files cannot be read. */
export type CheckReport = { ok: boolean; problems: Problem[]; tokens?: TokenCost };

export type Draft = {
  name: string;
  files: SkillFiles;
  /** Send it back with the next save. */
  revision: number;
  /** If it is behind the published version, merge before publishing. */
  baseVersion: number;
  updatedAt: string;
};

export type SavedDraft = Draft & CheckReport;

export type VersionSummary = { version: number; author: string; note?: string; createdAt: string };
export type VersionDetail = VersionSummary & { name: string; files: SkillFiles };

export type SkillDetail = OpenSkillSummary & {
  /** The published version's. */
  files?: SkillFiles;
  tokens?: TokenCost;
  /** The caller's own. */
  draft?: Draft;
  /** Who else is at work on it. An admin can copy their draft. */
  otherDrafts: { user: string; updatedAt: string }[];
  roles: string[];
};

/** `roles` will read the text. `problems` are warnings. */
export type Publication = SkillLabel & {
  version: number;
  changed: boolean;
  enabled: boolean;
  roles: string[];
  problems: Problem[];
};

/** `granted` says whether the role that was tried would have the skill once it is published. */
export type Trial = Omit<Outcome, "basis"> & { steps: Step[]; role: string; granted: boolean; durationMs: number };

export type TestResult = Score & { index: number; question: string; expectedSql: string };

/** What publishing would do to the answer to one question. */
export type AnswerChange = {
  kind: "verified" | "test";
  question: string;
  /** "added" and "removed" say that a question starts or stops being verified. "unknown": it could not be run. */
  change: "added" | "removed" | "altered" | "same" | "unknown";
  sqlBefore?: string;
  sqlAfter?: string;
  /** Of a test. */
  before?: Score["verdict"];
  after?: Score["verdict"];
};

export type PublishPreview = CheckReport & { roles: string[]; stale: boolean; answers: AnswerChange[] };

/** A file before and after. One side is missing if the file is new or gone. */
export type FileChange = { path: string; before?: string; after?: string };

export type Imported = {
  name: string;
  /** Where in the upload it was found. */
  from: string;
  /** In a dry run, what would have happened. */
  outcome: "published" | "unchanged" | "draft" | "refused";
  version?: number;
  problems: Problem[];
  /** Of a published skill: the roles that will read its text. */
  roles?: string[];
  /** What was converted, kept or left out. */
  notes: string[];
  /** Of a dbt import: how the skill differs from what was there. */
  changes?: FileChange[];
};

/** What an editor can name. `tables` are those of the source that was asked for. */
export type SkillCatalog = {
  sources: { name: string; dialect: Dialect }[];
  tables: (Pick<Table, "schema" | "name" | "kind" | "comment"> & {
    key: string;
    columns: { name: string; type: string; comment?: string }[];
  })[];
  skills: string[];
  tools: string[];
  collections: string[];
};

/** Never the answer's text or rows: the reviewer reruns the SQL as themselves. */
export type ReviewItem = Pick<Feedback, "reason" | "comment"> & {
  runId: string;
  kind: "thumbs-down" | "unanswered";
  at: string;
  user: string;
  question: string;
  status: Outcome["status"];
  source?: string;
  skills: Outcome["skills"];
  queries: { source: string; sql: string; verified: boolean }[];
};
