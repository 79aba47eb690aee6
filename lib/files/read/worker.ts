// The process that reads one data file. It leaves rows in files beside it, so neither side waits or piles them up.
import { writeFileSync } from "node:fs";
import { type ErrorCode, isAppError, messageOf } from "@/lib/errors";
import type { Choices, FileColumn, PreviewedTable } from "../data-file";
import type { Sink } from "./convert-sheet";
import { readFile } from "./read-file";

export type ToReader = { path: string; choices: Choices; wantsRows: boolean };
export type RowEvent =
  { kind: "start"; sheet: string; columns: FileColumn[] } | { kind: "rows"; sheet: string; path: string };
export type FromReader =
  | RowEvent
  | { kind: "done"; tables: PreviewedTable[] }
  | { kind: "failed"; code: ErrorCode; message: string; hint?: string };

process.on("disconnect", () => process.exit());
process.once("message", async ({ path, choices, wantsRows }: ToReader) => {
  let batches = 0;
  const sinkFor = (sheet: string): Sink => ({
    start: (columns) => tell({ kind: "start", sheet, columns }),
    write(lines) {
      const batch = `${path}.${++batches}`;
      writeFileSync(batch, lines);
      tell({ kind: "rows", sheet, path: batch });
    },
  });
  try {
    tell({ kind: "done", tables: await readFile(path, choices, wantsRows ? sinkFor : undefined) });
  } catch (error) {
    if (isAppError(error)) tell({ kind: "failed", code: error.code, message: error.message, hint: error.hint });
    else tell({ kind: "failed", code: "invalid", message: `The file could not be read: ${messageOf(error)}` });
  }
});

function tell(message: FromReader): void {
  process.send?.(message);
}
