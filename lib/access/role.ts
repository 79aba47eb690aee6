import { z } from "zod";

export const permissions = ["ask", "sql", "export", "upload", "edit-skills", "read-audit", "admin"] as const;
export type Permission = (typeof permissions)[number];

const name = z.string().min(1).max(300);
const names = z.array(name).max(5000).default([]);

const tableRulesSchema = z.strictObject({
  hiddenColumns: z.array(name).max(5000).optional(),
  maskedColumns: z.record(name, z.string().max(200)).optional(),
  rowFilter: z.string().trim().min(1).max(4000).optional(),
  follows: name.optional(),
  /** The columns of the foreign key to follow, where several point at that table. */
  via: z.array(name).max(100).optional(),
});

/** Unknown keys are rejected: a misspelt `hiddenColumns` must not grant the whole table. */
export const roleSchema = z.strictObject({
  description: z.string().max(500).optional(),
  permissions: z.array(z.enum(permissions)).max(100).default([]),
  maxRows: z.int().min(1).max(100_000).default(1000),
  maxBytes: z.int().min(1000).max(200_000_000).default(10_000_000),
  timeoutMs: z.int().min(100).max(600_000).default(30_000),
  maxCost: z.number().positive().max(1e15).optional(),
  questionsPerMinute: z.int().min(1).max(1e9).default(60),
  /** A model reviews each query that the agent writes, after the checker. */
  modelReview: z.boolean().default(false),
  /** The agent's SQL is shown and waits for the asker's confirmation. */
  confirmSql: z.boolean().default(false),
  sources: z.record(name, z.strictObject({ tables: z.record(name, tableRulesSchema).default({}) })).default({}),
  skills: names,
  collections: names,
  tools: names,
});

export type TableRules = z.infer<typeof tableRulesSchema>;
export type Policy = z.infer<typeof roleSchema>;

export type Role = Policy & {
  name: string;
  /** Goes up with every save, and is recorded with each query. */
  version: number;
  savedAt: string;
  /**
   * For each source in which the role has a filter, a mask or a hidden column: the tables and columns that it took in
   * when it was saved. Later tables, and later columns beside hidden or masked ones, stay closed until it is saved again.
   */
  reviewedColumns: Record<string, Record<string, string[]>>;
  /** By source, the `target` that it had when the role was saved. A source that now points elsewhere is closed. */
  sourceTargets: Record<string, string>;
};

export const adminRole: Role = {
  ...roleSchema.parse({ permissions, skills: ["*"], collections: ["*"], tools: ["*"], questionsPerMinute: 6000 }),
  name: "admin",
  version: 1,
  savedAt: "",
  reviewedColumns: {},
  sourceTargets: {},
};

/** Whether one of a role's lists of skills, collections or tools takes in the name. */
export function isGranted(list: string[], name: string): boolean {
  return list.includes("*") || list.includes(name);
}
