import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeExcelFile, { type Cell } from "write-excel-file/node";
import { AppError } from "@/lib/errors";
import type { Result } from "@/lib/sandbox/result";
import { columnKind } from "./column-kind";

const maxCellLength = 32_767;
const maxDigits = 15;
const stringsFile = "xl/sharedStrings.xml";

// Characters that XML cannot carry, and the start of what Excel would take for the escape of one.
const unwritable = /[^\P{Cc}\t\n]|[\p{Noncharacter_Code_Point}\ufffd]|_(?=x[\dA-Fa-f]{4}_)/gu;

/** A workbook in which a value is a number or a date only if Excel holds it exactly. All else is text. */
export async function toXlsx({ columns, rows }: Pick<Result, "columns" | "rows">): Promise<Buffer> {
  const kinds = columns.map(({ type }) => columnKind(type));
  const header = columns.map(({ name }) => textCell(name, { fontWeight: "bold" }));
  const body = rows.map((row) =>
    row.map((text, index): Cell => {
      if (text === null) return null;
      if (kinds[index] === "number") return numberCell(text) ?? textCell(text, { align: "right" });
      return (kinds[index] === "time" ? dateCell(text) : undefined) ?? textCell(text);
    }),
  );
  const widths = columns.map(({ name }, index) => {
    const longest = rows.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), name.length);
    return { width: Math.min(Math.max(longest + 3, 10), 60) };
  });
  return escapedOnce(await writeExcelFile([header, ...body], { columns: widths, stickyRowsCount: 1 }).toBuffer());
}

/** The library drops unwritable characters, so they reach it as escapes, which it escapes again. This undoes that. */
function escapedOnce(workbook: Buffer): Buffer {
  const files = unzipSync(workbook);
  const strings = strFromU8(files[stringsFile] as Uint8Array);
  if (!strings.includes("_x005F_")) return workbook;
  return Buffer.from(zipSync({ ...files, [stringsFile]: strToU8(strings.replaceAll("_x005F_", "_")) }));
}

function numberCell(text: string): Cell | undefined {
  const parts = /^-?(0|[1-9]\d*)(?:\.(\d{1,30}))?$/.exec(text);
  if (!parts) return undefined;
  const [, whole = "", fraction = ""] = parts;
  const digits = (whole + fraction.replace(/0+$/, "")).replace(/^0+/, "");
  if (digits.length > maxDigits) return undefined;
  return { type: Number, value: Number(text), format: fraction ? `0.${"0".repeat(fraction.length)}` : "0" };
}

/** Excel's calendar is wrong before March 1900, and it has neither zones nor microseconds. */
function dateCell(text: string): Cell | undefined {
  const parts = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d))?$/.exec(text);
  if (!parts || text < "1900-03-01") return undefined;
  const value = new Date(`${parts[1]}T${parts[2] ?? "00:00:00"}Z`);
  if (!value.toJSON()?.replace("T", " ").startsWith(text)) return undefined;
  return { type: Date, value, format: parts[2] ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd" };
}

/** The "@" format keeps a cell that starts with "=" as text even when someone edits it. */
function textCell(text: string, style: { fontWeight?: "bold"; align?: "right" } = {}): Cell {
  if (text.length > maxCellLength) {
    throw new AppError("invalid", "A value is longer than an Excel cell can hold.", "Export it as CSV instead.");
  }
  return { type: String, value: text.replace(unwritable, escapeCharacter), format: "@", ...style };
}

function escapeCharacter(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`);
}
