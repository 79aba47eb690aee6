import type { SourceGrant } from "@/lib/access/grant";
import type { Table } from "@/lib/sources/catalog";
import { words } from "./words";

export type FromTable = { alias: string; table: Table };

export const isWord = /^[\p{L}_]\w*$/u;

const afterFrom = words("where group having window order limit offset fetch");
const afterATable = words("on using join inner left right full cross natural");

/** The tables of a single SELECT that the validator refused, from its tokens in lower case. None unless all are known. */
export function fromTables(keys: string[], grant: SourceGrant): FromTable[] {
  const outer = outsideBrackets(keys);
  const end = outer.findIndex((key) => afterFrom.has(key));
  const clause = outer.slice(outer.indexOf("from"), end < 0 ? undefined : end);
  const found = clause.flatMap((key, at) =>
    ["from", "join", ","].includes(key) ? [tableAtStartOf(clause.slice(at + 1), grant)] : [],
  );
  return found.every((one) => one !== undefined) ? found : [];
}

function tableAtStartOf(keys: string[], { tables, searchPath }: SourceGrant): FromTable | undefined {
  const hasSchema = keys[1] === ".";
  const [name = "", ...rest] = hasSchema ? keys.slice(2) : keys;
  const schemas = hasSchema ? keys.slice(0, 1) : searchPath;
  const table = schemas.map((schema) => tables.get(`${schema}.${name}`)).find(Boolean)?.table;
  const next = rest.find((word) => word !== "as") ?? "";
  return table && { table, alias: isWord.test(next) && !afterATable.has(next) ? next : name };
}

/** An opening bracket is kept, in place of all that it holds. */
function outsideBrackets(keys: string[]): string[] {
  let depth = 0;
  return keys.filter((key) => {
    const isOutside = depth === 0;
    depth += Number(key === "(") - Number(key === ")");
    return isOutside;
  });
}
