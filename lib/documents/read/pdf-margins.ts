import type { Box, Page } from "./pdf-boxes";

const margin = 0.07;

/** Leaves out page numbers, and after the first page the headers and footers that most pages repeat. */
export function withoutRunningLines(pages: Page[]): Page[] {
  const seen = pages.flatMap((page) => page.boxes.flatMap((box) => [...new Set(wordingsOf(box, page))]));
  const counts = Map.groupBy(seen, (wording) => wording);
  const isCommon = (wording = ""): boolean => (counts.get(wording)?.length ?? 0) >= Math.max(2, pages.length / 2);
  // A scanner's stamp on every page is no text.
  const hasBody = pages.some((page) => page.boxes.some((box) => !wordingsOf(box, page).some(isCommon)));

  function isRunning(box: Box, page: Page): boolean {
    const [asWritten, numberless] = wordingsOf(box, page);
    return isCommon(asWritten) ? page.number > 1 || !hasBody : isCommon(numberless);
  }
  return pages.map((page) => ({ ...page, boxes: page.boxes.filter((box) => !isRunning(box, page)) }));
}

/** For a box in a margin, its height and text: as written, and without the page's number. */
function wordingsOf({ top, bottom, text }: Box, { height, number }: Page): string[] {
  const isInMargin = bottom < margin * height || top > (1 - margin) * height;
  return isInMargin ? [text, text.replace(String(number), "#")].map((words) => `${Math.round(top)} ${words}`) : [];
}
