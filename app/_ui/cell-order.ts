import { columnKind } from "@/lib/conversations/column-kind";

export type Cell = string | null;
type Decimal = { sign: number; magnitude: number; digits: string };

export type Sort = { column: number; direction: "ascending" | "descending" };

/** The rows in the order of one column, with NULL last either way. Numbers are compared by their digits. */
export function sortRows(rows: Cell[][], { column, direction }: Sort, type: string, locale: string): Cell[][] {
  const flip = direction === "ascending" ? 1 : -1;
  const kind = columnKind(type);
  const compareTexts = kind === "time" ? compareCodes : new Intl.Collator(locale, { numeric: true }).compare;
  const isDuration = /^(interval|time)\b[^[]*$/.test(type);
  const read = kind === "number" ? readDecimal : isDuration && readDuration;
  const keyed = rows.map((row) => {
    const text = row[column] ?? null;
    return { row, text, decimal: read && text !== null ? read(text) : undefined };
  });
  keyed.sort((a, b) => {
    if (a.text === null || b.text === null) return Number(a.text === null) - Number(b.text === null);
    if (a.decimal && b.decimal) return flip * compareDecimals(a.decimal, b.decimal);
    // NaN, or a mask's text in a column of numbers, comes after every number.
    if (a.decimal || b.decimal) return a.decimal ? -flip : flip;
    return flip * compareTexts(a.text, b.text);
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
  return a.sign * compareCodes(a.digits, b.digits);
}

function compareCodes(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** In microseconds, counting as PostgreSQL does when it compares: 30 days to a month. */
function readDuration(text: string): Decimal | undefined {
  const count = (unit: string): bigint => BigInt(text.match(`(-?\\d+) ${unit}`)?.[1] ?? 0);
  const days = (count("year") * 12n + count("mon")) * 30n + count("day");
  const [, sign, hours = 0, minutes = 0, seconds = 0, fraction = ""] =
    /(-?)(\d+):(\d\d):(\d\d)\.?(\d*)/.exec(text) ?? [];
  const clock =
    (BigInt(hours) * 3600n + BigInt(minutes) * 60n + BigInt(seconds)) * 1_000_000n + BigInt(fraction.padEnd(6, "0"));
  return readDecimal(String(days * 86_400_000_000n + (sign ? -clock : clock)));
}
