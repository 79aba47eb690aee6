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
  const aliases = new Set<string>();
  const foreign: string[][] = [];
  let expectsTable = false;

  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1]?.toLowerCase() ?? "";
    if (token === "*" && /^(select|distinct|,|\.)$/.test(previous)) names.add("*");
    if (token.startsWith("`")) {
      const parts = partsOf(token);
      const [first = "", last = first] = [parts[0], parts.at(-1)];
      const key = parts.length === 1 ? `${schema}.${first}` : parts.slice(0, 2).join(".");
      const table = tables.get(key);
      if (tokens[index + 1] === "(") return "unknown";
      if (table && (expectsTable || parts.length > 1)) read.set(key, table);
      else if (expectsTable && parts.length === 2) foreign.push(parts);
      if (parts.length === 1 && !expectsTable) aliases.add(first);
      if (previous !== "as") names.add(last.toLowerCase());
    }
    if (token !== "(") expectsTable = /^(from|join|straight_join)$/i.test(token);
  }
  // EXTRACT and TRIM have a FROM too, before `alias`.`column`. Anything else is a table outside the catalog.
  const isColumn = ([owner = ""]: string[]): boolean => aliases.has(owner) && owner !== schema;
  if (!foreign.every(isColumn)) return "unknown";
  return [...read].map(([key, { columns }]) => ({
    table: key,
    columns: columns.map(({ name }) => name).filter((name) => names.has("*") || names.has(name.toLowerCase())),
  }));
}

function partsOf(name: string): string[] {
  return [...name.matchAll(/`((?:[^`]|``)*)`/g)].map(([, part = ""]) => part.replaceAll("``", "`"));
}
