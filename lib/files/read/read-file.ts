import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { AppError } from "@/lib/errors";
import type { Choices, PreviewedTable } from "../data-file";
import { fileLimits } from "../limits";
import { convertSheet, type Sink } from "./convert-sheet";
import { readCsv } from "./read-csv";
import type { Sheet } from "./sheet";

/** The file's tables. Their rows go to the sinks, if there are any. */
export async function readFile(
  path: string,
  choices: Choices,
  sinkFor?: (sheet: string) => Sink,
): Promise<PreviewedTable[]> {
  const sheets = await sheetsOf(path, choices);
  if (sheets.length > fileLimits.tables) {
    throw new AppError("too_large", `A file may have ${fileLimits.tables} tables.`);
  }
  if (new Set(sheets.map(({ name }) => name)).size < sheets.length) throw new Error("two sheets have the same name");
  const tables: PreviewedTable[] = [];
  for (const sheet of sheets) {
    const table = await convertSheet(sheet, choices, sinkFor?.(sheet.name));
    if (table) tables.push(table);
  }
  if (tables.length === 0) throw new AppError("invalid", "The file is empty.");
  // A sheet of one column is usually a cover or a page of notes.
  return tables.sort((a, b) => Number(a.columns.length === 1) - Number(b.columns.length === 1));
}

/** By content, since exports are often named for what will open them. */
async function sheetsOf(path: string, choices: Choices): Promise<Sheet[]> {
  const start = await buffer(createReadStream(path, { end: 999_999 }));
  const signature = start.toString("latin1", 0, 16);
  if (signature === "SQLite format 3\0") return (await import("./read-sqlite")).readSqlite(path);
  if (signature.startsWith("PK\x03\x04")) return (await import("./read-workbook")).readWorkbook(path);
  if (signature.startsWith("\xd0\xcf\x11\xe0")) {
    const message = "The workbook has a password, or is in Excel's old XLS format.";
    throw new AppError("invalid", message, "Save it as XLSX without a password.");
  }
  return [readCsv(path, start, choices)];
}
