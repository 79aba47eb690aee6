import { refuse } from "./refusal";

export const limits = {
  characters: 100_000,
  brackets: 100,
  /** PostgreSQL's lexer takes quadratic time over a run of operator characters. */
  symbolRun: 1_000,
  outputs: 4_096,
  /** Levels of the tree. Each link of a chain of operators, joins or UNIONs is one. */
  depth: 400,
  /** Columns looked at while resolving names. A short text can expand `*` exponentially. */
  steps: 1_000_000,
  /** What node-sql-parser is given to read, at some 30 microseconds each. A plain list of values is not counted. */
  mysqlTokens: 15_000,
  /** The text that runs, in which every restricted table is spelt out. */
  rewrittenCharacters: 500_000,
};

export function checkText(sql: string): void {
  if (sql.length > limits.characters) {
    refuse("too-large", `The query is longer than ${limits.characters.toLocaleString("en")} characters.`);
  }
  for (const [run] of sql.matchAll(/[-+*/<>=~!@#%^&|`?]{16,}/g)) {
    if (run.length > limits.symbolRun)
      refuse("too-large", `The query has more than ${limits.symbolRun} symbols in a row.`);
  }
  // A parser written in C stops at a NUL, and half a surrogate pair has no UTF-8 form.
  if (sql.includes("\0") || /\p{Cs}/u.test(sql)) refuse("syntax", "The query holds a character that is not text.");
}

export function checkBrackets(tokens: { text: string }[]): void {
  let depth = 0;
  for (const { text } of tokens) {
    if (text === "(" || text === "[") depth++;
    if (text === ")" || text === "]") depth--;
    if (depth < 0) refuse("syntax", "A bracket is closed that was never opened.");
    if (depth > limits.brackets) refuse("too-large", `Brackets are nested more than ${limits.brackets} deep.`);
  }
  if (depth > 0) refuse("syntax", "A bracket is never closed.");
}

export function checkDepth(depth: number): void {
  if (depth > limits.depth) {
    refuse("too-large", `The query is nested or chained more than ${limits.depth} levels deep.`);
  }
}

export function refuseSize(): never {
  return refuse(
    "too-large",
    "The query reads too many tables and columns.",
    "Split it, or name only the columns you need.",
  );
}
