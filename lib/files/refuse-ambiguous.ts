import { AppError } from "@/lib/errors";
import type { FileTable, Format } from "./data-file";

const formatNames: Partial<Record<Format, string>> = {
  "day-first": "a date with the day first",
  "month-first": "a date with the month first",
  "year-first": "a date with the year first",
  serial: "a spreadsheet's number for a date",
  "decimal-point": "a number with a decimal point",
  "decimal-comma": "a number with a decimal comma",
};

/** Stops an import while any column can be read in two ways, and says how to settle it. */
export function refuseAmbiguous(tables: FileTable[]): void {
  const questions = tables.flatMap(({ sheet, columns }) =>
    columns.flatMap(({ name, question }) => (question ? { ...question, name, sheet } : [])),
  );
  if (questions.length === 0) return;
  const sentences = questions.slice(0, 5).map(({ name, sheet, row, text, formats }) => {
    const readings = formats.map((format) => formatNames[format]).join(" or ");
    return `Column "${name}"${sheet && ` of "${sheet}"`} is ambiguous: is "${text}" in row ${row} ${readings}?`;
  });
  const options = [...new Set(questions.flatMap(({ formats }) => formats))].map(
    (format) => `${format.startsWith("decimal") ? "numbers" : "dates"}=${format}`,
  );
  throw new AppError("invalid", sentences.join(" "), `Choose in the preview, or import with ${options.join(" or ")}.`);
}
