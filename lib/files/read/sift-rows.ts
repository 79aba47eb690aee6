import { AppError } from "@/lib/errors";
import type { FileTable, LeftOut } from "../data-file";
import type { Header } from "./find-header";
import { totalsJudge } from "./find-totals";
import { shapeOf } from "./shape-of";
import { filledIn, type Row, type Sheet, textOf } from "./sheet";

export type Sifted = Pick<FileTable, "leftOut" | "leftOutCount" | "doubts">;
export type Sieve = { sift(row: Row): void; end(): Sifted };
export type Layout = { sheet: Sheet; head: Row[]; header: Header; keepTotals?: boolean };

const mostListed = 50;
const mostFootnotes = 30;
const footnote =
  /^(?:[#*] |```|\(?\d+ rows|page \d+ of \d+$|(?:sources?|notes?|generated|exported)\b|注|备注|说明|(?:数据|资料)?来源|制表|填报)/i;
const average = /^(?:average|mean|平均值?)[:：]?$/i;

/** Passes on the rows that are data, and keeps a list of those that are not. It is shown no empty row. */
export function createSieve({ sheet, head, header, keepTotals }: Layout, keep: (row: Row) => void): Sieve {
  const sifted: Sifted = { leftOut: [], leftOutCount: 0, doubts: [] };
  if (sheet.columns) return { sift: keep, end: () => sifted };
  const judge = totalsJudge(head.filter((row) => row.number > header.endsAt));
  const names = head.find((row) => row.number === header.row)?.cells;
  const isWide = head.some((row) => row.number >= header.row && filledIn(row) > 1);
  const lastNamed = header.labels.findLastIndex(Boolean);
  let lastData = header.endsAt;
  /** Rows that are footnotes if no data follows them. */
  const held: Row[] = [];

  function leaveOut(row: Row, reason: LeftOut["reason"]): void {
    if (sifted.leftOutCount++ < mostListed) sifted.leftOut.push({ row: row.number, reason, text: textOf(row) });
  }

  function doubt(row: Row, reason: "total" | "short"): void {
    if (sifted.doubts.length < mostListed) sifted.doubts.push({ row: row.number, reason, text: textOf(row) });
  }

  function mayBeFootnote(row: Row): boolean {
    const first = row.cells[0] || (row.cells.find(Boolean) ?? "");
    const isApart = held.length > 0 || row.number > lastData + 1;
    if (isApart && average.test(first)) return true;
    if (isApart && filledIn(row) === 1 && shapeOf(first) === "label" && /[:：]|.{30}/.test(first)) return true;
    return footnote.test(first) && row.cells.every((cell) => cell === "" || cell === first || /[:：]/.test(cell));
  }

  function pass(row: Row): void {
    if (sheet.separator && names) {
      refuseShifted(row, names.length, sheet.separator);
      if (row.cells.length <= lastNamed) doubt(row, "short");
    }
    lastData = row.number;
    keep(row);
  }

  for (const title of header.titles) leaveOut(title, "title");
  if (header.unitsRow) leaveOut(header.unitsRow, "units");
  return {
    sift(row) {
      if (row.number <= header.endsAt) return;
      if (isWide && names?.every((name, place) => name === (row.cells[place] ?? ""))) return leaveOut(row, "header");
      const verdict = keepTotals || !isWide ? "data" : judge(row);
      if (verdict === "total") return leaveOut(row, "total");
      if (verdict === "doubt") doubt(row, "total");
      if (isWide && held.length < mostFootnotes && mayBeFootnote(row)) return void held.push(row);
      if (held.length > 0) held.splice(0).forEach(pass);
      pass(row);
    },
    end() {
      for (const row of held) leaveOut(row, "note");
      return sifted;
    },
  };
}

function refuseShifted({ number, cells }: Row, width: number, separator: string): void {
  if (cells.length <= width || cells.slice(width).every((cell) => cell === "")) return;
  const hint = `Put quotes around a value that contains ${JSON.stringify(separator)}, or choose the header row.`;
  throw new AppError("invalid", `Row ${number} has ${cells.length} fields, but the header has ${width}.`, hint);
}
