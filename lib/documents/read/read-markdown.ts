import { Lexer, type Token } from "marked";
import { isMap, parseDocument } from "yaml";
import type { Block, Content } from "./block";
import { readHtml, withoutTags } from "./read-html";

const frontMatter = /^\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;

export function readMarkdown(source: string): Content {
  const [head = "", yaml = ""] = frontMatter.exec(source) ?? [];
  const properties = parseDocument(yaml, { schema: "failsafe" });
  // A document may also open with a horizontal rule.
  const hasProperties = isMap(properties.contents) && properties.errors.length === 0;
  const property = (name: string): string | undefined => {
    const value = hasProperties ? properties.get(name) : undefined;
    return typeof value === "string" ? value : undefined;
  };
  // Only blocks are read: what is inside them stays as it was written, so that a quote really occurs in the file.
  const tokens = new Lexer().blockTokens(hasProperties ? source.slice(head.length) : source, []);
  return { blocks: tokens.flatMap(blocksOf), title: property("title"), date: property("date") };
}

/** In plain text a blank line ends a paragraph, and a form feed ends a page. */
export function readText(source: string): Content {
  const pages = source.trimEnd().split("\f");
  const isPaged = pages.length > 1;
  const blocks = pages.flatMap((page, at) =>
    page.split(/\n\s*\n/).map((text): Block => ({ kind: "text", text, page: isPaged ? at + 1 : undefined })),
  );
  return { blocks, pages: isPaged ? pages.length : undefined };
}

function blocksOf(token: Token): Block[] {
  if (token.type === "heading") return [{ kind: "heading", level: token.depth, text: plain(token.text) }];
  if (token.type === "html") return readHtml(token.raw).blocks;
  if (token.type === "hr") return [];
  const text = token.type === "code" ? token.raw : token.raw.replace(/\(data:[^)]*\)/g, "()");
  return [{ kind: token.type === "table" || text.startsWith("|") ? "table" : "text", text }];
}

function plain(heading: string): string {
  return withoutTags(heading.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replace(/\*\*|`/g, ""));
}
