import { type Node, parseSync, type ScanToken, type SelectStmt, scanSync } from "libpg-query";
import { messageOf } from "@/lib/errors";
import { checkDepth } from "../limits";
import { refuse, refuseStatement } from "../refusal";
import type { Span } from "../syntax";

export function parseSelect(sql: string): SelectStmt {
  const [first, second] = sql.trim() === "" ? [] : (readable(() => parseSync(sql)).stmts ?? []);
  if (!first?.stmt || second) refuseStatement();
  return selectOf(first.stmt);
}

export function selectOf(node: Node | undefined): SelectStmt {
  return node && "SelectStmt" in node ? node.SelectStmt : refuseStatement();
}

/** The tokens with their places in bytes, as the parser gives its nodes' places. */
export function scanTokens(sql: string): ScanToken[] {
  const tokens = sql.trim() === "" ? [] : readable(() => scanSync(sql)).tokens;
  return tokens.filter(({ tokenName }) => !tokenName.endsWith("_COMMENT"));
}

export function tokensOf(sql: string): Span[] {
  const bytes = Buffer.from(sql);
  let byte = 0;
  let position = 0;
  const advanceTo = (next: number): number => {
    position += bytes.toString("utf8", byte, next).length;
    byte = next;
    return position;
  };
  return scanTokens(sql).map((token) => {
    const start = advanceTo(token.start);
    const end = advanceTo(Math.max(token.start, token.end));
    return { text: sql.slice(start, end), start, end };
  });
}

function readable<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    const reason = messageOf(error);
    if (/^(stack depth|memory exhausted)/.test(reason)) checkDepth(Number.POSITIVE_INFINITY);
    return refuse("syntax", `The query cannot be read: ${reason.slice(0, 200)}.`);
  }
}
