import { stringify } from "csv-stringify/sync";
import type { Result } from "@/lib/sandbox/result";
import { columnKind } from "./column-kind";
import { csvStyleFor } from "./csv-style";

const formulaStart = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const plainNumber = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const negativeMoney = /^-\$[\d,.]+$/;

// An Excel that expects the other delimiter starts a new cell after each one, even inside a later field's quotes.
const otherDelimiter = {
  ",": { quoted: /^$|[;\t\r\n]/, beforeFormula: /;(?="*[=+\-@])/g },
  ";": { quoted: /^$|[\t\r\n]/, beforeFormula: /,(?="*[=+\-@])/g },
};

/** Starts with the byte order mark that makes Excel read UTF-8. NULL is nothing, and empty text is `""`. */
export function toCsv({ columns, rows }: Pick<Result, "columns" | "rows">, locale?: string): Buffer {
  const { delimiter, decimalMark } = csvStyleFor(locale);
  const { quoted, beforeFormula } = otherDelimiter[delimiter];
  const numeric = columns.map(({ type }) => columnKind(type) === "number");

  function inert(text: string): string {
    return (formulaStart.test(text) ? `'${text}` : text).replace(beforeFormula, "$&'");
  }

  function field(cell: string | null, index: number): string | null {
    if (cell === null) return null;
    if (numeric[index] && plainNumber.test(cell)) return cell.replace(".", decimalMark);
    return numeric[index] && negativeMoney.test(cell) ? cell : inert(cell);
  }

  const records = [columns.map(({ name }) => inert(name)), ...rows.map((row) => row.map(field))];
  return Buffer.from(stringify(records, { bom: true, delimiter, record_delimiter: "windows", quoted_match: quoted }));
}
