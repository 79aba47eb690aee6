import type { Node, RangeFunction } from "libpg-query";
import type { Expression } from "../../query";
import { unsupported } from "../refusal";
import type { Scope } from "../scope";
import type { FunctionSyntax } from "../syntax";
import { readType } from "./cast";
import { readExpression } from "./expression";
import { resultColumns } from "./functions";
import { itemsOf, labelOf, nameNodes, namesOf } from "./names";
import type { Source } from "./source";

type Part = { call: Expression; label: string; columns?: string[] };

export function functionSyntax(range: RangeFunction, source: Source): FunctionSyntax {
  return {
    kind: "function",
    read(scope) {
      const parts = (range.functions ?? []).flatMap((item) => readParts(item, range, scope, source));
      const [first] = parts;
      const name = range.alias?.aliasname ?? first?.label ?? "";
      const isScalar = parts.length === 1 && !first?.columns;
      // PostgreSQL calls f for `f.f` if the function turns out to return rows, unless a column is given that name.
      if (isScalar && range.alias && !range.alias.colnames) range.alias.colnames = nameNodes([name]);

      const own = parts.flatMap((part) => part.columns ?? [part.label]);
      const given = namesOf(range.alias?.colnames);
      const columns = [...given, ...[...own, ...(range.ordinality ? ["ordinality"] : [])].slice(given.length)];
      return { name, columns, calls: parts.map((part) => part.call) };
    },
  };
}

function readParts(item: Node, range: RangeFunction, scope: Scope, source: Source): Part[] {
  const [node, definitions] = itemsOf(item);
  const func = node && "FuncCall" in node ? node.FuncCall : undefined;
  const written = func?.funcname;
  const call = readExpression(node, scope, source);
  const label = labelOf(node, call);
  if (func && call.kind === "call" && call.name === "unnest" && call.args.length > 1 && namesOf(written).length === 1) {
    // The parser splits this into calls of the built-in, but only while it is written without a schema.
    if (func.agg_order || func.agg_filter || func.over || func.agg_distinct || func.func_variadic || range.coldeflist) {
      unsupported("This form of unnest");
    }
    if (itemsOf(definitions).length > 0) unsupported("This form of unnest");
    func.funcname = written;
    return call.args.map((array) => ({ call: { ...call, args: [array] }, label }));
  }

  const defined = [...itemsOf(definitions), ...(range.coldeflist ?? [])].map((definition) => {
    if (!("ColumnDef" in definition)) unsupported("This column definition");
    readType(definition.ColumnDef.typeName, scope);
    return definition.ColumnDef.colname ?? "";
  });
  if (defined.length > 0) return [{ call, label, columns: defined }];
  // What an admin's function returns is not known, so its columns exist only under the names that an alias gives them.
  const isAdded = call.kind === "call" && call.name.includes(".");
  return [{ call, label, columns: isAdded ? [] : resultColumns.get(label) }];
}
