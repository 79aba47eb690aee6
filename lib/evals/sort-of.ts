import type { Result } from "@/lib/sandbox/result";

const textOrComment = /'(?:[^']|'')*'|--[^\n]*|\/\*[\s\S]*?\*\//g;
const firstKey = /\border\s+by\s+([\s\S]+?)\s*(?:,|;|\b(?:asc|desc|nulls|limit|offset|fetch)\b|$)/i;

/**
 * Undefined if the outermost query does not sort. `column` is the result's column that it sorts by first, if that can
 * be told. It goes by the text, since the command line scores without a catalog.
 */
export function sortOf({ sql, columns }: Pick<Result, "sql" | "columns">): { column?: number } | undefined {
  const key = firstKey.exec(outermost(sql))?.[1];
  if (key === undefined) return undefined;
  if (/^\d+$/.test(key)) return { column: Number(key) - 1 };
  const name = key.replaceAll(/["`]/g, "").split(".").at(-1)?.toLowerCase();
  const named = columns.flatMap((column, at) => (column.name.toLowerCase() === name ? [at] : []));
  return { column: named.length === 1 ? named[0] : undefined };
}

function outermost(sql: string): string {
  let depth = 0;
  let kept = "";
  for (const character of sql.replace(textOrComment, " ")) {
    if (character === ")") depth--;
    if (depth === 0) kept += character;
    if (character === "(") depth++;
  }
  return kept;
}
