/** `schema.table`, as the catalog spells it. */
type TableName = `${string}.${string}`;
/** `schema.table.column`. */
type ColumnName = `${string}.${string}.${string}`;

type ColumnNotes = { description?: string; unit?: string; synonyms?: string[]; values?: string[] };
type Parameter = { valuesOf: ColumnName } | { type: "integer" | "number" | "date" | "text" };

/** The keys of SKILL.md and skill.yaml in one object. */
export type SkillDefinition = {
  /** Lower-case letters, digits and single hyphens. */
  name: string;
  /** What it is for and when to use it, in at most 1,024 characters. */
  description: string;
  /** Markdown. `{{name}}` is filled from `config`. */
  instructions: string;
  license?: string;
  compatibility?: string;
  metadata?: Record<string, string>;
  /** Files that are read on demand, by their name under `references/`. */
  references?: Record<string, string>;
  version?: string;
  type?: "coding" | "data-analysis" | "web-search" | "knowledge-qa" | "chat" | "custom";
  author?: string;
  tags?: string[];
  source?: string;
  tables?: Record<TableName, { description?: string; synonyms?: string[]; columns?: Record<string, ColumnNotes> }>;
  /** Where the database declares no foreign key. */
  joins?: { from: ColumnName; to: ColumnName }[];
  /** Held by the checker, not only told to the model. */
  rules?: { table: TableName; mustFilterOn: string; because?: string }[];
  /** Verified. A parameter is `{name}` in the questions and `:name` in the SQL. */
  queries?: { questions: string[]; parameters?: Record<string, Parameter>; sql: string }[];
  tests?: { question: string; sql: string }[];
  requires?: { skills?: string[]; tools?: string[]; collections?: string[] };
  /** Buttons under an answer. */
  actions?: ({ label: string; ask: string } | { label: string; tool: string })[];
  config?: Record<string, unknown>;
};

/** Export what this returns from a module, and publish it with `askwarden skills push FILE`. */
export function defineSkill(definition: SkillDefinition): SkillDefinition;
