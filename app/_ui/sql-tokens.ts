import { MySQL, PostgreSQL } from "@codemirror/lang-sql";
import { highlightCode } from "@lezer/highlight";
import { formatDialect, mysql, postgresql } from "sql-formatter";
import type { Dialect } from "@/lib/sources/catalog";
import { codeHighlighter } from "./code-highlighter";

export type SqlToken = { from: number; text: string; className: string };

export const sqlDialects = { postgres: PostgreSQL, mysql: MySQL };

export function sqlTokens(sql: string, dialect: Dialect): SqlToken[] {
  const tokens: SqlToken[] = [];
  let from = 0;

  function add(text: string, className = ""): void {
    tokens.push({ from, text, className });
    from += text.length;
  }
  highlightCode(sql, sqlDialects[dialect].language.parser.parse(sql), codeHighlighter, add, () => add("\n"));
  return tokens;
}

/** Text that the formatter cannot read, such as a refused query, is returned as it is. */
export function formatSql(sql: string, dialect: Dialect): string {
  try {
    return formatDialect(sql, { dialect: dialect === "mysql" ? mysql : postgresql, paramTypes: { named: [":"] } });
  } catch {
    return sql;
  }
}
