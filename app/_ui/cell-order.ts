type Cell = string | null;
type Decimal = { sign: number; magnitude: number; digits: string };

export type Sort = { column: number; direction: "ascending" | "descending" };

/** The rows in the order of one column, with NULL last either way. Numbers are compared by their digits. */
export function sortRows(rows: Cell[][], { column, direction }: Sort, numeric: boolean, locale: string): Cell[][] {
  const flip = direction === "ascending" ? 1 : -1;
  const collator = new Intl.Collator(locale);
  const keyed = rows.map((row) => {
    const text = row[column] ?? null;
    return { row, text, decimal: numeric && text !== null ? readDecimal(text) : undefined };
  });
  keyed.sort((a, b) => {
    if (a.text === null || b.text === null) return Number(a.text === null) - Number(b.text === null);
    if (a.decimal && b.decimal) return flip * compareDecimals(a.decimal, b.decimal);
    // NaN, or a mask's text in a column of numbers, comes after every number.
    if (a.decimal || b.decimal) return a.decimal ? -flip : flip;
    return flip * collator.compare(a.text, b.text);
  });
  return keyed.map(({ row }) => row);
}

/** A number as 0.`digits` times ten to the `magnitude`, with no zero at either end of the digits. */
function readDecimal(text: string): Decimal | undefined {
  const sign = text.includes("(") || /^\D*-/.test(text) ? -1 : 1;
  if (text.endsWith("Infinity")) return { sign, magnitude: Number.MAX_SAFE_INTEGER, digits: "1" };
  // The signs around the digits, and the commas among them, are those of PostgreSQL's money type.
  const parts = /^\D*?([\d,]*\d)?(?:\.(\d+))?(?:e([+-]?\d+))?\)?$/i.exec(text);
  if (!parts?.[1] && !parts?.[2]) return undefined;
  const fraction = parts[2] ?? "";
  const digits = `${parts[1]?.replaceAll(",", "") ?? ""}${fraction}`.replace(/^0+/, "");
  if (digits === "") return { sign: 0, magnitude: 0, digits };
  const magnitude = digits.length - fraction.length + Number(parts[3] ?? 0);
  return { sign, magnitude, digits: digits.replace(/0+$/, "") };
}

function compareDecimals(a: Decimal, b: Decimal): number {
  if (a.sign !== b.sign) return a.sign - b.sign;
  if (a.magnitude !== b.magnitude) return a.sign * Math.sign(a.magnitude - b.magnitude);
  return a.sign * (Number(a.digits > b.digits) - Number(a.digits < b.digits));
}
