import { type Block, tableText } from "./block";
import { type Box, type Page, sharesLine } from "./pdf-boxes";
import { withoutRunningLines } from "./pdf-margins";

const headingScale = 1.12;
const longestHeading = 150;

/** Headings are told by their size, and tables by boxes that stand side by side in two rows or more. */
export function blocksOfPages(allPages: Page[]): Block[] {
  const pages = withoutRunningLines(allPages);
  const headingSizes = headingSizesOf(pages.flatMap(({ boxes }) => boxes));
  return pages.flatMap(({ number: page, boxes }) =>
    groupsOf(rowsOf(boxes)).flatMap((rows): Block[] => {
      if (rows.length > 1) return [{ kind: "table", page, text: tableText(aligned(rows)) }];
      const row = rows.flat();
      const text = row.map((box) => box.text).join(" ");
      const level = headingSizes.indexOf(Math.round(row[0]?.size ?? 0)) + 1;
      const isHeading = level > 0 && text.length <= longestHeading;
      return [isHeading ? { kind: "heading", level, page, text } : { kind: "text", page, text }];
    }),
  );
}

/** The sizes above that of the body, largest first. */
function headingSizesOf(boxes: Box[]): number[] {
  const amounts = [...Map.groupBy(boxes, ({ size }) => Math.round(size))].map(([size, ofSize]) => ({
    size,
    amount: ofSize.reduce((sum, { text }) => sum + text.length, 0),
  }));
  const body = amounts.sort((a, b) => b.amount - a.amount)[0]?.size ?? 0;
  return amounts
    .map(({ size }) => size)
    .filter((size) => size >= headingScale * body)
    .sort((a, b) => b - a);
}

function rowsOf(boxes: Box[]): Box[][] {
  const rows: Box[][] = [];
  for (const box of boxes) {
    const row = rows.at(-1) ?? [];
    const isBeside = box.left >= (row.at(-1)?.right ?? 0) && row.some((other) => sharesLine(other, box));
    if (isBeside) row.push(box);
    else rows.push([box]);
  }
  return rows;
}

/** Rows of several boxes in a run are one group, with any short label between two of them. Other rows stand alone. */
function groupsOf(rows: Box[][]): Box[][][] {
  const isWide = (at: number): boolean => (rows[at]?.length ?? 0) > 1;
  const isLabel = (at: number): boolean => {
    const [box, above] = [rows[at]?.[0], rows[at - 1]?.[0]];
    if (!box || !above || !isWide(at - 1) || !isWide(at + 1)) return false;
    return box.text.length < 50 && Math.abs(box.size - above.size) < 0.5 && box.top - above.bottom < 1.2 * box.size;
  };
  const isInTable = (at: number): boolean => isWide(at) || isLabel(at);
  const groups: Box[][][] = [];
  for (const [at, row] of rows.entries()) {
    if (isInTable(at) && isInTable(at - 1)) groups.at(-1)?.push(row);
    else groups.push([row]);
  }
  return groups;
}

/** An empty cell leaves no box, so each box goes to the nearest column of the fullest row. */
function aligned(rows: Box[][]): string[][] {
  const columns = rows.reduce((fullest, row) => (row.length > fullest.length ? row : fullest));
  return rows.map((row) => {
    const cells = columns.map(() => "");
    let first = 0;
    for (const [at, box] of row.entries()) {
      const open = columns.slice(first, columns.length - (row.length - at - 1));
      const distances = open.map((column) => Math.max(column.left, box.left) - Math.min(column.right, box.right));
      first += distances.indexOf(Math.min(...distances));
      cells[first] = box.text.replaceAll("\n", " ");
      first += 1;
    }
    return cells;
  });
}
