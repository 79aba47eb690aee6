import type { Result } from "@/lib/sandbox/result";

const comment = /('(?:[^']|'')*')|--[^\n]*|\/\*[\s\S]*?\*\//g;
const firstKey = /\border\s+by\s+([\s\S]+?)\s*(?:,|;|\b(?:asc|desc|nulls|limit|offset|fetch)\b|$)/di;
const selectList = /\bselect\s+(?:distinct\s+)?([\s\S]+?)\s+from\b/di;

/**
 * Undefined if the outermost query does not sort. `column` is the result's column that it sorts by first, if that can
 * be told. It goes by the text, since the command line scores without a catalog.
 */
export function sortOf({ sql, columns }: Pick<Result, "sql" | "columns">): { column?: number } | undefined {
  const query = sql.replace(comment, (_, text = " ") => text);
  const outer = outermost(query);
  const span = firstKey.exec(outer)?.indices?.[1];
  if (!span) return undefined;
  const key = plain(query.slice(...span));
  if (/^\d+$/.test(key)) return { column: Number(key) - 1 };
  const name = key.split(".").at(-1);
  const named = columns.flatMap((column, at) => (plain(column.name) === name ? [at] : []));
  if (named.length === 1) return { column: named[0] };
  const items = selectedItems(query, outer);
  const at = items.length === columns.length ? items.indexOf(key) : -1;
  return { column: at < 0 ? undefined : at };
}

/** What the outermost query selects, without the names given to it. */
function selectedItems(query: string, outer: string): string[] {
  const [start, end] = selectList.exec(outer)?.indices?.[1] ?? [0, 0];
  return [...outer.slice(start, end).matchAll(/[^,]+/g)].map(({ 0: item, index }) => {
    const length = item.replace(/\s+as\s+(?:\w+|"[^"]*"|`[^`]*`)\s*$/i, "").length;
    return plain(query.slice(start + index, start + index + length));
  });
}

function plain(text: string): string {
  return text.replaceAll(/["`\s]/g, "").toLowerCase();
}

/** The query at its own length, with its texts and all that is in parentheses blotted out. */
function outermost(sql: string): string {
  let depth = 0;
  let kept = "";
  for (const character of sql.replace(/'[^']*'/g, (text) => "?".repeat(text.length))) {
    if (character === ")") depth--;
    kept += depth === 0 ? character : "?".repeat(character.length);
    if (character === "(") depth++;
  }
  return kept;
}
