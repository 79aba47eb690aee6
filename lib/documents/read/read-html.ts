import { DomUtils, ElementType, parseDocument } from "htmlparser2";
import { words } from "@/lib/sql/words";
import { type Block, type Content, tableText } from "./block";

type Node = ReturnType<typeof parseDocument>["children"][number];
type Element = ReturnType<typeof DomUtils.findAll>[number];

const unread = words("title script style noscript template nav svg iframe object select button");
const breaking =
  words(`address article aside blockquote caption dd details div dl dt figcaption figure footer form header hr li main ol p
  section summary table td th tr ul`);
const dateProperties = /^(date|dc\.date|dcterms\.(date|issued|created)|article:published_time)$/i;
const widestSpan = 100;

/** Nothing that the page refers to is fetched, and nothing in it runs. */
export function readHtml(source: string): Content {
  const page = parseDocument(source);
  const title = DomUtils.findOne(({ name }) => name === "title", page.children);
  const date = DomUtils.findOne(
    ({ name, attribs }) => name === "meta" && dateProperties.test(attribs.name ?? attribs.property ?? ""),
    page.children,
  );
  return {
    blocks: blocksIn(page.children),
    title: title ? DomUtils.textContent(title) : undefined,
    date: date?.attribs.content,
  };
}

export function withoutTags(html: string): string {
  return lineOf(parseDocument(html).children);
}

function blocksIn(nodes: Node[]): Block[] {
  const blocks: Block[] = [];
  let marker = "";
  let paragraph = "";
  const endParagraph = (): void => {
    const text = paragraph
      .replace(/ +/g, " ")
      .replace(/ ?\n ?/g, "\n")
      .trim();
    paragraph = "";
    if (!text) return;
    blocks.push({ kind: "text", text: marker + text });
    marker = "";
  };
  const visit = (node: Node): void => {
    if (node.type === ElementType.Text) paragraph += node.data.replace(/\s+/g, " ");
    if (!isTag(node) || isUnread(node)) return;
    const whole = wholeBlocksOf(node);
    if (whole || breaking.has(node.name)) endParagraph();
    if (whole) return void blocks.push(...whole);
    if (node.name === "br") paragraph += "\n";
    if (node.name === "li") marker = "- ";
    // Or "10" and a footnote mark "2" would read as 102.
    if (node.name === "sup") paragraph += "^";
    node.children.forEach(visit);
    if (breaking.has(node.name)) endParagraph();
  };
  nodes.forEach(visit);
  endParagraph();
  return blocks;
}

function wholeBlocksOf(element: Element): Block[] | undefined {
  const level = Number(/^h([1-6])$/.exec(element.name)?.[1]);
  if (level) return [{ kind: "heading", level, text: lineOf(element.children) }];
  if (element.name === "pre") return [{ kind: "text", text: DomUtils.textContent(element) }];
  if (element.name !== "table") return undefined;
  // Older pages and e-mails use tables for layout.
  if (DomUtils.existsOne(({ name }) => /^(table|h[12])$/.test(name), element.children)) return undefined;
  const rows = gridOf(DomUtils.getElementsByTagName("tr", element).filter((row) => !isUnread(row)));
  if (rows.every((row) => row.length < 2)) return undefined;
  const caption = blocksIn(DomUtils.getElementsByTagName("caption", element));
  return [...caption, { kind: "table", text: tableText(rows) }];
}

/** Every value stays under its own column. A merged cell is repeated downwards, and across only if it is a header. */
function gridOf(rows: Element[]): string[][] {
  const grid = rows.map((): string[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of row.children.filter(isTag).filter(({ name }) => name === "td" || name === "th")) {
      while (grid[top]?.[left] !== undefined) left += 1;
      const text = lineOf(cell.children);
      const width = spanOf(cell.attribs.colspan);
      const isHeader = top === 0 || cell.name === "th";
      for (const line of grid.slice(top, top + spanOf(cell.attribs.rowspan))) {
        for (let across = 0; across < width; across += 1) line[left + across] = across === 0 || isHeader ? text : "";
      }
    }
  }
  return grid.filter((row) => row.some(Boolean));
}

function spanOf(attribute: string | undefined): number {
  return Math.min(widestSpan, Math.max(1, Number.parseInt(attribute ?? "", 10) || 1));
}

function lineOf(nodes: Node[]): string {
  const texts = blocksIn(nodes).map(({ text }) => text);
  return texts.join(" ").replace(/\s+/g, " ");
}

function isUnread({ name, attribs }: Element): boolean {
  return unread.has(name) || "hidden" in attribs || /display\s*:\s*none/i.test(attribs.style ?? "");
}

function isTag(node: Node): node is Element {
  return ElementType.isTag(node);
}
