import { stringify } from "csv-stringify/sync";
import type { Result } from "@/lib/sandbox/result";
import { columnKind } from "./column-kind";

const formulaStart = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const negativeNumber = /^-\$?[\d,.]+(e[+-]?\d+)?$/i;

/** RFC 4180, with the byte order mark that makes Excel read UTF-8. NULL is nothing, and empty text is `""`. */
export function toCsv({ columns, rows }: Pick<Result, "columns" | "rows">): Buffer {
  const numeric = columns.map(({ type }) => columnKind(type) === "number");
  const header = columns.map(({ name }) => inert(name));
  const body = rows.map((row) =>
    row.map((cell, index) => (cell === null || (numeric[index] && negativeNumber.test(cell)) ? cell : inert(cell))),
  );
  return Buffer.from(
    stringify([header, ...body], { bom: true, record_delimiter: "windows", quoted_match: /^$|[;\t\r\n]/ }),
  );
}

/** Where the list separator is a semicolon, Excel starts a new cell after each one, even inside a later field's quotes. */
function inert(text: string): string {
  return (formulaStart.test(text) ? `'${text}` : text).replace(/;(?="*[=+\-@])/g, ";'");
}
