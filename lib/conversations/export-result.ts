import { z } from "zod";
import { type Actor, can } from "@/lib/access/actor";
import { audited, record } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { Result } from "@/lib/sandbox/result";
import { runQuery } from "@/lib/sandbox/run-query";
import { limits } from "@/lib/sql/validator/limits";
import { isLocaleTag } from "./csv-style";
import { outcomeOf, visibleRun } from "./find-run";
import { toCsv } from "./to-csv";
import { toXlsx } from "./to-xlsx";

const formats = {
  csv: { write: toCsv, contentType: "text/csv; charset=utf-8" },
  xlsx: { write: toXlsx, contentType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" },
};

export type ExportFormat = keyof typeof formats;
export type ExportFile = { name: string; contentType: string; bytes: Buffer };

const fileSchema = z.strictObject({
  format: z.enum(["csv", "xlsx"]),
  /** Whose Excel a CSV file is for. */
  locale: z.string().max(100).refine(isLocaleTag, "must be a language tag, such as de-DE").optional(),
});

export const exportInputSchema = z.union(
  [
    // `result` is its place among the answer's results, from 0.
    fileSchema.extend({ runId: z.string().max(100), result: z.int().min(0).max(1000).default(0) }),
    fileSchema.extend({ source: z.string().max(300), sql: z.string().max(limits.characters) }),
  ],
  'must hold a format ("csv" or "xlsx"), and either a runId or a source and sql',
);

/** A file of the very rows that an answer showed, or of the actor's own query, which is run for it. */
export async function exportResult(input: z.infer<typeof exportInputSchema>, actor: Actor): Promise<ExportFile> {
  if ("sql" in input) {
    if (!can(actor, "sql")) {
      await record(
        { actor, kind: "export", details: { action: "result.export", ...input, needed: ["sql"] } },
        "refused",
      );
      throw new AppError("forbidden", 'Your role lacks the permission "sql".');
    }
    return writeFile(await runQuery({ actor, source: input.source, sql: input.sql, purpose: "export" }), input, actor);
  }
  const result = outcomeOf(await visibleRun(input.runId, actor)).results[input.result];
  if (!result) throw new AppError("not_found", "This run has no such result.");
  return writeFile(result, input, actor, input.runId);
}

async function writeFile(
  result: Result,
  { format, locale }: z.infer<typeof fileSchema>,
  actor: Actor,
  runId?: string,
): Promise<ExportFile> {
  const { auditId: queryId, source, sql, reads, rows, truncated, policy } = result;
  const { masked } = policy;
  const details = {
    action: "result.export",
    format,
    queryId,
    source,
    sql,
    reads,
    masked,
    rowCount: rows.length,
    truncated,
  };
  const { write, contentType } = formats[format];
  const bytes = await audited({ actor, kind: "export", runId, details }, async () => write(result, locale));
  // A file travels without the page's notice, so its name says when it is not the whole.
  const name = `askwarden-${queryId.slice(0, 8)}${truncated ? `-first-${rows.length}-rows` : ""}.${format}`;
  return { name, contentType, bytes };
}
