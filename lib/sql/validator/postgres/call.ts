import type { FuncCall, Node, SQLValueFunction, WindowDef } from "libpg-query";
import type { Call, SortKey, Window } from "../../query";
import { addedFunction, refuseFunction } from "../added-function";
import { callOf, literalOf } from "../nodes";
import { refuse, unsupported } from "../refusal";
import { namedWindow, type Scope } from "../scope";
import type { SortSyntax } from "../syntax";
import { readExpression, termOf } from "./expression";
import { aggregates, functions, substitutes } from "./functions";
import { mayBeBuiltIn, nameNodes, namesOf } from "./names";
import { operatorName } from "./operator";
import type { Source } from "./source";

export function readCall(call: FuncCall, scope: Scope, source: Source): Call {
  const name = qualify(call, scope);
  return {
    kind: "call",
    name,
    args: (call.args ?? []).map((node) => readExpression(node, scope, source)),
    star: call.agg_star ?? false,
    aggregate: aggregates.has(name) || call.agg_within_group === true,
    distinct: call.agg_distinct ?? false,
    filter: call.agg_filter && readExpression(call.agg_filter, scope, source),
    orderBy: sortKeys(call.agg_order, scope, source),
    window: call.over && readWindow(call.over, call.over.name ?? call.over.refname, scope, source),
  };
}

/** `CURRENT_DATE` and its like. Those that tell of the login are refused. */
export function readKeywordCall({ op = "SVFOP_USER", typmod = 0 }: SQLValueFunction): Call {
  const name = op.replace(/^SVFOP_|_N$/g, "").toLowerCase();
  if (!/date|time/.test(name)) refuse("function", `The function ${name} is not allowed.`);
  return callOf(name, op.endsWith("_N") ? [literalOf("integer", String(typmod))] : []);
}

export function readWindow(window: WindowDef, baseName: string | undefined, scope: Scope, source: Source): Window {
  const base = baseName === undefined ? undefined : namedWindow(baseName, scope);
  if (base && window.partitionClause) refuse("syntax", `The PARTITION BY of window "${baseName}" cannot be replaced.`);
  const offsets = [window.startOffset, window.endOffset].filter((offset) => offset !== undefined);
  return {
    partitionBy: base?.partitionBy ?? (window.partitionClause ?? []).map((node) => readExpression(node, scope, source)),
    orderBy: [...(base?.orderBy ?? []), ...sortKeys(window.orderClause, scope, source)],
    frame: [...(base?.frame ?? []), ...offsets.map((node) => readExpression(node, scope, source))],
  };
}

export function sortSyntax(node: Node, source: Source): SortSyntax {
  if (!("SortBy" in node)) unsupported("This ORDER BY");
  const { node: key, sortby_dir, sortby_nulls, useOp } = node.SortBy;
  const descending = useOp ? operatorName(useOp) === ">" : sortby_dir === "SORTBY_DESC";
  const term = termOf(key, source);
  if (sortby_nulls === "SORTBY_NULLS_DEFAULT") return { term, descending };
  return { term, descending, nulls: sortby_nulls === "SORTBY_NULLS_FIRST" ? "first" : "last" };
}

function sortKeys(nodes: Node[] = [], scope: Scope, source: Source): SortKey[] {
  return nodes.map((node) => {
    const { term, ...order } = sortSyntax(node, source);
    return { ...order, expression: term.read(scope) };
  });
}

/** A bare name could reach any function of that name on the search path, so each call is given its schema. */
function qualify(call: FuncCall, scope: Scope): string {
  const path = namesOf(call.funcname);
  const name = path.at(-1) ?? "";
  if (mayBeBuiltIn(path) && (functions.has(name) || aggregates.has(name))) {
    call.funcname = nameNodes(["pg_catalog", name]);
    return name;
  }
  const added =
    addedFunction(path, scope.context.grant) ?? refuseFunction(path, [...functions, ...aggregates], substitutes);
  call.funcname = nameNodes(added);
  return added.join(".");
}
