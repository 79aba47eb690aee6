import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { Path } from "@/lib/skills/skill";

/** Reads whatever is there, since a draft need not be valid: what is missing or misshapen reads as empty. */
export type YamlView = {
  /** Why a form cannot edit the text. With aliases, one field would change or break another. */
  obstacle?: "syntax" | "aliases";
  text: (path: Path) => string;
  /** One item may stand for a list of one. */
  texts: (path: Path) => string[];
  keys: (path: Path) => string[];
  indexes: (path: Path) => number[];
  /** Whether a line belongs to the entry at the path. */
  covers: (path: Path, line: number) => boolean;
};

export function yamlView(source: string): YamlView {
  const lineCounter = new LineCounter();
  const document = parseAsTyped(source, lineCounter);
  const at = (path: Path): unknown => document.getIn(path, true);
  const textOf = (node: unknown): string => (isScalar(node) ? String(node.value ?? "") : "");
  return {
    obstacle: obstacleIn(document),
    text: (path) => textOf(at(path)),
    texts(path) {
      const node = at(path);
      return isSeq(node) ? node.items.map(textOf) : [textOf(node)].filter(Boolean);
    },
    keys(path) {
      const node = at(path);
      return isMap(node) ? node.items.map(({ key }) => textOf(key)) : [];
    },
    indexes(path) {
      const node = at(path);
      return isSeq(node) ? [...node.items.keys()] : [];
    },
    covers(path, line) {
      const parent = at(path.slice(0, -1));
      const node = at(path);
      const first = isMap(parent) ? parent.items.find(({ key }) => textOf(key) === path.at(-1))?.key : node;
      if (!isNode(first) || !first.range) return false;
      const end = (isNode(node) && node.range ? node.range : first.range)[1];
      return lineCounter.linePos(first.range[0]).line <= line && line <= lineCounter.linePos(end - 1).line;
    },
  };
}

/** Every scalar but null is text, so that `1.10` and `007` are written back as they were. */
export function parseAsTyped(source: string, lineCounter?: LineCounter): Document {
  return parseDocument(source, { schema: "failsafe", customTags: ["null"], lineCounter, logLevel: "silent" });
}

export function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.value === null);
}

function obstacleIn(document: Document): YamlView["obstacle"] {
  const { errors, contents } = document;
  if (errors.length > 0 || !(isBlank(contents) || isMap(contents))) return "syntax";
  let obstacle: YamlView["obstacle"];
  visit(document, {
    Alias() {
      obstacle = "aliases";
    },
  });
  return obstacle;
}
