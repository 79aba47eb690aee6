// The process that reads one data file. It leaves rows in files beside it, so neither side waits or piles them up.

import { writeFileSync } from "node:fs";
import { type ReadingFailure, readingFailure } from "@/lib/reading-failure";
import type { Choices, FileColumn, PreviewedTable } from "../data-file";
import type { Sink } from "./convert-sheet";
import { readFile } from "./read-file";

export type ToReader = { path: string; choices: Choices; wantsRows: boolean };
export type RowEvent =
  { kind: "start"; sheet: string; columns: FileColumn[] } | { kind: "rows"; sheet: string; path: string };
export type FromReader = RowEvent | { kind: "done"; tables: PreviewedTable[] } | ({ kind: "failed" } & ReadingFailure);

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
    tell({ kind: "failed", ...readingFailure(error) });
  }
});

function tell(message: FromReader): void {
  process.send?.(message);
}
