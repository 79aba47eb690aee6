import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { getDocument, type PDFPageProxy, Util, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
import { AppError } from "@/lib/errors";
import { documentLimits } from "../limits";
import { type Content, encryptedFile } from "./block";
import { blocksOfPages } from "./pdf-blocks";
import { type Box, boxesOf, type Page } from "./pdf-boxes";

const library = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));

export async function readPdf(bytes: Buffer): Promise<Content> {
  const loading = getDocument({
    data: new Uint8Array(bytes),
    // Chinese files often name a standard font and its character map, and embed neither.
    cMapUrl: `${join(library, "cmaps")}/`,
    standardFontDataUrl: `${join(library, "standard_fonts")}/`,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await loading.promise;
    if (pdf.numPages > documentLimits.pages) {
      throw new AppError("too_large", `The file has ${pdf.numPages} pages, over the limit of ${documentLimits.pages}.`);
    }
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number += 1) pages.push(await readPage(await pdf.getPage(number)));
    const blocks = blocksOfPages(pages);
    const withText = new Set(blocks.map(({ page }) => page));
    const pagesWithoutText = pages.map(({ number }) => number).filter((number) => !withText.has(number));
    if (withText.size === 0) {
      const hint = "Run it through text recognition (OCR), and upload the result.";
      throw new AppError("invalid", "The PDF has no text: it seems to be a scan.", hint);
    }
    const { Title } = (await pdf.getMetadata()).info as { Title?: string };
    return { blocks, title: Title, pages: pages.length, pagesWithoutText };
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException" ? encryptedFile() : error;
  } finally {
    await loading.destroy();
  }
}

async function readPage(page: PDFPageProxy): Promise<Page> {
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  page.cleanup();
  const runs = items.flatMap((item): Box[] => {
    if (!("str" in item) || item.str.trim() === "") return [];
    const [, , slant = 0, height = 0, left = 0, bottom = 0] = Util.transform(viewport.transform, item.transform);
    const size = Math.hypot(slant, height);
    // Fonts give some Chinese characters the code of the radical that looks the same.
    const text = item.str.replace(/[\u2e80-\u2fdf]/g, (radical) => radical.normalize("NFKC"));
    return [{ text, size, left, right: left + item.width, top: bottom - size, bottom }];
  });
  return { number: page.pageNumber, height: viewport.height, boxes: boxesOf(runs) };
}
