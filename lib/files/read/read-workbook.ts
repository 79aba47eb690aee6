import { posix } from "node:path";
import { AppError } from "@/lib/errors";
import { fileLimits } from "../limits";
import { cellText } from "./cell-text";
import { numberStyles } from "./number-styles";
import { readWorksheet } from "./read-worksheet";
import type { Sheet } from "./sheet";
import { type Attributes, openParts, type Parts } from "./workbook-parts";

export async function readWorkbook(path: string): Promise<Sheet[]> {
  const parts = await openParts(path);
  const book = await tagsOf(parts, "xl/workbook.xml");
  if (book.length === 0) throw new AppError("invalid", "The file is a zip archive, but not an XLSX workbook.");
  const links = await tagsOf(parts, "xl/_rels/workbook.xml.rels");
  const partOf = (link?: Attributes): string => posix.resolve("/xl", link?.Target ?? "").slice(1);
  const partOfType = (type: string): string => partOf(links.find(({ Type }) => Type?.endsWith(`/${type}`)));
  const is1904 = book.some(({ date1904 }) => date1904 === "1" || date1904 === "true");
  const strings = await readStrings(parts, partOfType("sharedStrings"));
  const styles = numberStyles(await tagsOf(parts, partOfType("styles")), is1904);
  return book
    .filter(({ tag }) => tag === "sheet")
    .map((sheet) => {
      const id = Object.entries(sheet).find(([name]) => name.endsWith(":id"))?.[1];
      const part = partOf(links.find(({ Id }) => Id === id));
      return { name: sheet.name ?? "", rows: readWorksheet(parts, part, strings, styles) };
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
