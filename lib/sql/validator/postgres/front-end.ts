import type { SelectStmt } from "libpg-query";
import { checkBrackets, limits } from "../limits";
import type { FrontEnd, Statement } from "../syntax";
import { parseSelect, tokensOf } from "./parse";
import { printSelect } from "./print";
import { querySyntax } from "./query";
import { hideLabels } from "./secret-labels";
import { sourceOf } from "./source";

export const postgresFrontEnd: FrontEnd = { tokens: tokensOf, parse, hideLabels };

function parse(sql: string): Statement {
  if (sql.split(/[([]/, limits.brackets + 2).length > limits.brackets + 1) checkBrackets(tokensOf(sql));
  const select = parseSelect(sql);
  return {
    syntax: querySyntax(select, sourceOf(sql), 0),
    limit: (rows) => lowerLimit(select, rows),
    print: () => printSelect(select),
  };
}

/** WITH TIES and a computed limit stay as they are: the cursor cuts those. */
function lowerLimit(select: SelectStmt, rows: number): void {
  const count = select.limitCount;
  if (select.limitOption === "LIMIT_OPTION_WITH_TIES" || rows >= 2 ** 31) return;
  if (count) {
    if (!("A_Const" in count)) return;
    const { isnull, ival, fval } = count.A_Const;
    if (!isnull && !(Number(ival?.ival ?? fval?.fval) > rows)) return;
  }
  select.limitCount = { A_Const: { ival: { ival: rows } } };
  select.limitOption = "LIMIT_OPTION_COUNT";
}
