import { AppError } from "@/lib/errors";

/** A table's text is Markdown: a header row, a rule, then a line for each row. */
export type Block = { page?: number; text: string } & ({ kind: "text" | "table" } | { kind: "heading"; level: number });

/** What a reader makes of a file. `title` and `date` are what the file's properties say. */
export type Content = { blocks: Block[]; title?: string; date?: string; pages?: number; pagesWithoutText?: number[] };

export function tableText(rows: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const line = (row: string[]): string =>
    `| ${Array.from({ length: width }, (_, at) => (row[at] ?? "").replaceAll("|", "\\|")).join(" | ")} |`;
  const [header = [], ...body] = rows;
  return [header, Array<string>(width).fill("---"), ...body].map(line).join("\n");
}

export function encryptedFile(): AppError {
  return new AppError("invalid", "The file is encrypted.", "Save a copy without the password, and upload that.");
}
