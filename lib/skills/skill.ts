import type { TableKey } from "@/lib/sources/catalog";

export const skillTypes = ["coding", "data-analysis", "web-search", "knowledge-qa", "chat", "custom"] as const;
export type SkillType = (typeof skillTypes)[number];

export const parameterTypes = ["integer", "number", "date", "text"] as const;
export type ParameterType = (typeof parameterTypes)[number];

/** A skill's folder: text by path, such as `SKILL.md` or `references/terms.md`. */
export type SkillFiles = Record<string, string>;

export type ColumnName = { table: TableKey; column: string };

/** `values` are those that the column may hold. They are stored values, so not for an asker under a mask or filter. */
export type ColumnNotes = { description?: string; unit?: string; synonyms: string[]; values: string[] };
export type TableNotes = { description?: string; synonyms: string[]; columns: Record<string, ColumnNotes> };

/** With `valuesOf`, the type is "text". */
export type Parameter = { type: ParameterType; valuesOf?: ColumnName };
export type VerifiedQuery = { questions: string[]; parameters: Record<string, Parameter>; sql: string };
export type SkillTest = { question: string; sql: string };

/** A button under an answer. It has either `ask` or `tool`. */
export type SkillAction = { label: string; ask?: string; tool?: string };

/**
 * What a skill's files say. `skillsFor` cuts its text down to what the asker may read, but not its joins, rules and
 * queries: whoever uses those keeps to the asker's grant. Skills are shared between requests, so never change one.
 */
export type Skill = {
  name: string;
  /** The registry's number, from 1. A draft has 0. */
  version: number;
  description: string;
  /** Markdown, with the `{{placeholders}}` filled. */
  instructions: string;
  /** The author's own label: `version` in skill.yaml. */
  release?: string;
  type: SkillType;
  author?: string;
  tags: string[];
  source?: string;
  tables: Record<TableKey, TableNotes>;
  joins: { from: ColumnName; to: ColumnName }[];
  rules: { table: TableKey; mustFilterOn: string; because?: string }[];
  queries: VerifiedQuery[];
  tests: SkillTest[];
  requires: { skills: string[]; tools: string[]; collections: string[] };
  actions: SkillAction[];
  /** The files under `references/`, by their whole path. They are read on demand. */
  references: Record<string, string>;
};

/** Something wrong with a skill's files. An error stops publishing; a warning does not. */
export type Problem = { file: string; line: number; severity: "error" | "warning"; message: string };

/** A place in a YAML document, such as `["queries", 0, "sql"]`. */
export type Path = (string | number)[];
