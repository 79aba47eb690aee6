import type { Table, TableKey } from "../catalog";

/** A string, a dotted name in backticks, a word, or any other sign. */
const tokenPattern = /'(?:[^'\\]|\\.|'')*'|`(?:[^`]|``)*`(?:\.`(?:[^`]|``)*`)*|[\p{L}\p{N}_$]+|\S/gsu;

/**
 * What a view reads, from the definition as the server prints it: every name in backticks, every table after FROM or
 * JOIN. It errs on the side of more: a column counts for each table that has one of its name.
 */
export function viewReads(
  definition: string | null | undefined,
  schema: string,
  tables: Map<TableKey, Table>,
): Table["reads"] {
  // Empty for a login without SHOW VIEW.
  if (!definition) return "unknown";
  const tokens = definition.match(tokenPattern) ?? [];
  const read = new Map<TableKey, Table>();
  const names = new Set<string>();
  const commonTables = new Set<string>();
  /** The word before each open parenthesis. */
  const openers: string[] = [];
  let expectsTable = false;

  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1]?.toLowerCase() ?? "";
    const next = tokens
      .slice(index + 1, index + 3)
      .join(" ")
      .toLowerCase();
    if (token === "(") openers.push(previous);
    if (token === ")") openers.pop();
    if (token === "*" && /^(select|distinct|,|\.)$/.test(previous)) names.add("*");
    // MariaDB prints the name of a common table without backticks where it is defined.
    if (next === "as (") commonTables.add(token.startsWith("`") ? token : `\`${token}\``);
    if (token.startsWith("`")) {
      const parts = partsOf(token);
      const key = (parts.length === 1 ? [schema, ...parts] : parts).join(".");
      const table = tables.get(key);
      // A stored function, which can read anything.
      if (next.startsWith("(")) return "unknown";
      if (table && (expectsTable || parts.length === 2)) read.set(key, table);
      if (expectsTable && !table && !commonTables.has(token)) return "unknown";
      if (previous !== "as") names.add(parts.at(-1)?.toLowerCase() ?? "");
    }
    const isInFunction = /^(extract|trim|substr|substring)$/.test(openers.at(-1) ?? "");
    if (token !== "(") expectsTable = /^(from|join|straight_join)$/i.test(token) && !isInFunction;
  }
  return [...read].map(([key, { columns }]) => ({
    table: key,
    columns: columns.map(({ name }) => name).filter((name) => names.has("*") || names.has(name.toLowerCase())),
  }));
}

function partsOf(name: string): string[] {
  return [...name.matchAll(/`((?:[^`]|``)*)`/g)].map(([, part = ""]) => part.replaceAll("``", "`"));
}
