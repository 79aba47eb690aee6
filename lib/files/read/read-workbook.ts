import { posix } from "node:path";
import Decimal from "decimal.js";
import { format, getFormatDateInfo, getFormatInfo } from "numfmt";
import { AppError } from "@/lib/errors";
import { fileLimits } from "../limits";
import { dateOfSerial } from "./read-date";
import { cellText, type NumberStyle, readWorksheet } from "./read-worksheet";
import type { Sheet } from "./sheet";
import { type Attributes, openParts, type Parts } from "./workbook-parts";

const daysTo1904 = 1462;

export async function readWorkbook(path: string): Promise<Sheet[]> {
  const parts = await openParts(path);
  const book = await tagsOf(parts, "xl/workbook.xml");
  if (book.length === 0) throw new AppError("invalid", "The file is a zip archive, but not an XLSX workbook.");
  const links = await tagsOf(parts, "xl/_rels/workbook.xml.rels");
  const partOf = (isIt: (link: Attributes) => boolean | undefined): string =>
    posix.resolve("/xl", links.find(isIt)?.Target ?? "").slice(1);
  const is1904 = book.some(({ date1904 }) => date1904 === "1" || date1904 === "true");
  const strings = await readStrings(
    parts,
    partOf(({ Type }) => Type?.endsWith("/sharedStrings")),
  );
  const styles = stylesOf(
    await tagsOf(
      parts,
      partOf(({ Type }) => Type?.endsWith("/styles")),
    ),
    is1904,
  );
  return book
    .filter(({ tag }) => tag === "sheet")
    .map((sheet) => {
      const id = Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1];
      return {
        name: sheet.name ?? "",
        rows: readWorksheet(
          parts,
          partOf(({ Id }) => Id === id),
          strings,
          styles,
        ),
      };
    });
}

async function tagsOf(parts: Parts, name: string): Promise<Attributes[]> {
  const tags: Attributes[] = [];
  const path: string[] = [];
  await parts.read(name, {
    open(tag, attributes) {
      tags.push({ ...attributes, tag, parent: path.at(-1) });
      path.push(tag);
    },
    close: () => path.pop(),
  });
  return tags;
}

async function readStrings(parts: Parts, name: string): Promise<string[]> {
  if (parts.sizeOf(name) > fileLimits.sharedTextBytes) {
    const message = `The workbook has more than ${fileLimits.sharedTextBytes / 1e6} MB of text.`;
    throw new AppError("too_large", message, "Save its sheets as CSV.");
  }
  const strings: string[] = [];
  const text = cellText();
  await parts.read(name, {
    ...text,
    close(tag) {
      text.close(tag);
      if (tag === "si") strings.push(text.take());
    },
  });
  return strings;
}

function stylesOf(tags: Attributes[], is1904: boolean): NumberStyle[] {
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
