import { quoteName, quoteText } from "../../quote";
import { refuse, unsupported } from "../refusal";
import type { Span } from "../syntax";

/**
 * `out` is what the server will be sent for the token. Every word starts out quoted, so the only keywords that reach
 * the server are those that the front end recognised.
 */
export type Token = Span & {
  kind: "word" | "name" | "text" | "number" | "bits" | "symbol";
  /** A name or text without its quotes and escapes. */
  value: string;
  /** A word in lower case, or a symbol. Empty for anything else, and for a word beside a dot, which is always a name. */
  key: string;
  out: string;
  /** What is added to the text behind it. */
  after: string;
  /** Whether the server needs the next token to follow with no space. */
  joined?: boolean;
};

const gap = /[ \t\n\r\f\v]+|#[^\n]*|--(?=[^!-~\u0080-\uffff]|$)[^\n]*/y;
const letter = "[\\w$\\u0080-\\uffff]";
const patterns: [Token["kind"], RegExp][] = [
  ["bits", new RegExp(`[xX]'[\\da-fA-F]*'|[bB]'[01]*'|(?:0x[\\da-fA-F]+|0b[01]+)(?!${letter})`, "y")],
  ["number", new RegExp(`(?:\\d+\\.\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|\\d+[eE][-+]?\\d+|\\d+(?!${letter})`, "y")],
  ["word", new RegExp(`${letter}+`, "y")],
  ["symbol", /<=>|->>|<=|>=|<>|!=|<<|>>|&&|\|\||->|[-+*/%^&|~!<>=(),.;:]/y],
];
const afterName = patterns.slice(2);
const escapes: Record<string, string> = {
  0: "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "\t",
  Z: "\x1a",
  "%": "\\%",
  _: "\\_",
};

/** Reads a text as the server's own lexer does with the default `sql_mode`, and drops its comments. */
export function tokensOf(sql: string): Token[] {
  const tokens: Token[] = [];
  for (let start = skipGaps(sql, 0); start < sql.length;) {
    const last = tokens.at(-1);
    const touches = last?.end === start;
    const followsDot = touches && last.key === ".";
    const followsName = touches && (last.kind === "word" || last.kind === "name");
    const token = quoted(sql, start) ?? unquoted(sql, start, followsDot || followsName ? afterName : patterns);
    if (token.kind === "word" && last?.key === ".") token.key = "";
    if (token.key === "." && last?.kind === "word") last.key = "";
    tokens.push(token);
    start = skipGaps(sql, token.end);
  }
  return tokens;
}

function skipGaps(sql: string, from: number): number {
  for (let position = from; ;) {
    gap.lastIndex = position;
    if (gap.test(sql)) position = gap.lastIndex;
    else if (sql.startsWith("/*", position)) position = skipComment(sql, position);
    else return position;
  }
}

function skipComment(sql: string, start: number): number {
  if (/^M?!/i.test(sql.slice(start + 2, start + 4))) unsupported("A comment that the server would run");
  const end = sql.indexOf("*/", start + 2);
  return end < 0 ? refuse("syntax", "A comment is never closed.") : end + 2;
}

function unquoted(sql: string, start: number, candidates: typeof patterns): Token {
  for (const [kind, pattern] of candidates) {
    pattern.lastIndex = start;
    const text = pattern.exec(sql)?.[0];
    if (text === undefined) continue;
    const key = kind === "word" || kind === "symbol" ? text.replace(/[A-Z]+/g, (upper) => upper.toLowerCase()) : "";
    const out = kind === "word" ? quoteName(text, "mysql") : text;
    return { kind, text, value: text, key, out, after: "", start, end: start + text.length };
  }
  if (sql[start] === "@") unsupported("A variable", "Use a subquery or a window function.");
  return refuse("syntax", `The query cannot be read at ${JSON.stringify(sql.slice(start, start + 20))}.`);
}

function quoted(sql: string, start: number): Token | undefined {
  const mark = sql[start];
  if (mark !== "'" && mark !== '"' && mark !== "`") return undefined;
  let value = "";
  for (let position = start + 1; position < sql.length; position++) {
    const character = sql.charAt(position);
    if (character === "\\" && mark !== "`") {
      const escaped = sql.charAt(++position);
      value += escapes[escaped] ?? escaped;
    } else if (character !== mark || sql[++position] === mark) {
      value += character;
    } else {
      const out = mark === "`" ? quoteName(value, "mysql") : quoteText(value, "mysql");
      return {
        kind: mark === "`" ? "name" : "text",
        text: sql.slice(start, position),
        value,
        key: "",
        out,
        after: "",
        start,
        end: position,
      };
    }
  }
  return refuse("syntax", "A quoted text or name is never closed.");
}
