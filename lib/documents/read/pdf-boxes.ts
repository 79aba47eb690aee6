/** Text and where it stands, in points from the page's top left. `size` is the font's. */
export type Box = { text: string; size: number; left: number; right: number; top: number; bottom: number };
export type Page = { number: number; height: number; boxes: Box[] };

// All in units of the font's size.
const wordGap = 0.15;
const columnGap = 1;
const lineGap = 0.75;
const indent = 3;
const longWord = 8;

const listMarker = /^([•◦▪·*–-]|\(?\d{1,2}[.)])$/;
const unspaced = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]/u;

/** A PDF knows only runs of letters. This joins them, in the file's own order, into paragraphs and table cells. */
export function boxesOf(runs: Box[]): Box[] {
  const lines = merged(runs, (line, run) => {
    const gap = (run.left - line.right) / line.size;
    const widest = listMarker.test(line.text) ? indent : columnGap;
    if (!sharesLine(line, run) || gap < -1 || gap > widest) return undefined;
    // Or "10" and a footnote mark "2" would read as 102.
    if (run.size < 0.85 * line.size && line.bottom - run.bottom > 0.2 * line.size) return "^";
    return gap > wordGap ? " " : "";
  });
  return merged(lines, (box, line, next) => {
    const gap = (line.top - box.bottom) / box.size;
    const isBelow = gap > -0.5 && gap < lineGap && line.left < box.right && line.left > box.left - indent * box.size;
    if (!isBelow || Math.abs(line.size - box.size) > 0.5) return undefined;
    // The first cell of a table that starts close under a paragraph.
    if (next && sharesLine(line, next) && next.left > line.right && next.left < box.right) return undefined;
    const endedEarly = line.right - box.right > longWord * box.size;
    if (endedEarly || listMarker.test(line.text.split(" ", 1)[0] ?? "")) return "\n";
    return box.text.endsWith("-") || unspaced.test(box.text.slice(-1)) ? "" : " ";
  });
}

export function sharesLine(a: Box, b: Box): boolean {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.3 * Math.min(a.size, b.size);
}

/** `glue` gives what goes between a box and a part that continues it, or nothing if the part starts a new box. */
function merged(parts: Box[], glue: (box: Box, part: Box, next?: Box) => string | undefined): Box[] {
  const boxes: Box[] = [];
  for (const [at, part] of parts.entries()) {
    const box = boxes.at(-1);
    const between = box && glue(box, part, parts[at + 1]);
    if (!box || between === undefined) {
      boxes.push({ ...part });
      continue;
    }
    // A large initial or a small bullet does not set the size.
    if (part.text.length > box.text.length) box.size = part.size;
    box.text += between + part.text;
    box.left = Math.min(box.left, part.left);
    box.right = Math.max(box.right, part.right);
    box.bottom = Math.max(box.bottom, part.bottom);
  }
  return boxes;
}
