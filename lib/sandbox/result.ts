import type { Dialect } from "@/lib/sources/catalog";
import type { Finding } from "@/lib/sql/checker/finding";
import type { OutputTraits } from "@/lib/sql/output-traits";
import type { TableRead } from "@/lib/sql/validator/validate";

export type Result = {
  /** The id of the query's audit event. */
  auditId: string;
  source: string;
  /** As written, without the policy's rewriting. */
  sql: string;
  columns: { name: string; type: string }[];
  /** The database's own text. */
  rows: (string | null)[][];
  truncated: boolean;
  findings: Finding[];
  dialect: Dialect;
  /** One for each of `columns`. */
  outputs: OutputTraits[];
  /** The tables and columns that the query names. */
  reads: TableRead[];
  /** What the asker's policy did to those tables. Hidden columns go unmentioned: they do not exist for the asker. */
  policy: { role: string; version: number; filtered: string[]; masked: string[] };
  durationMs: number;
};
