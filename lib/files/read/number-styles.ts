import Decimal from "decimal.js";
import { format, getFormatDateInfo, getFormatInfo } from "numfmt";
import { dateOfSerial } from "./read-date";
import type { Attributes } from "./workbook-parts";

export type NumberStyle = (value: string) => string;

const daysTo1904 = 1462;

/** How to write the numbers of each cell style, from the tags of a workbook's style sheet. */
export function numberStyles(tags: Attributes[], is1904: boolean): NumberStyle[] {
  const patterns = new Map(
    tags.filter(({ parent }) => parent === "numFmts").map((tag) => [tag.numFmtId, tag.formatCode]),
  );
  return tags
    .filter(({ parent }) => parent === "cellXfs")
    .map(({ numFmtId }) => styleOf(patterns.get(numFmtId) ?? builtInPattern(Number(numFmtId)), is1904));
}

/** Only the kind matters. Those from 27 on are the dates and times of East Asian locales. */
function builtInPattern(id: number): string {
  if (id === 9 || id === 10) return "0%";
  if (id === 46) return "[h]:mm:ss";
  if ([18, 19, 20, 21, 32, 33, 45, 47, 55, 56].includes(id)) return "h:mm:ss";
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? "yyyy-mm-dd" : "General";
}

/** A number as the sheet means it: a date, a percentage or a code with leading zeros. It is never rounded for show. */
function styleOf(pattern: string, is1904: boolean): NumberStyle {
  if (/^0{2,}$/.test(pattern)) return (value) => (/^\d+$/.test(value) ? value.padStart(pattern.length, "0") : value);
  // Postcodes and identity numbers, such as 00000-0000.
  if (/^0+(?:(?:\\?-|"-")0+)+$/.test(pattern)) return (value) => format(pattern, Number(value));
  if (/\[(h+|m+|s+)\]/i.test(pattern)) return (value) => format("[hh]:mm:ss", Number(value));
  if (getFormatInfo(pattern).isPercent) return (value) => `${new Decimal(value).times(100).toFixed()}%`;
  const { type } = getFormatDateInfo(pattern);
  if (type === "none") return (value) => value;
  return (value) => {
    const serial = Number(value);
    if (serial >= 0 && serial < 1 && type === "time") return format("hh:mm:ss", serial);
    return serial >= 0 && serial < 2_900_000 ? dateOfSerial(serial + (is1904 ? daysTo1904 : 0)) : value;
  };
}
