import type { Alias as AliasNode, ColumnRef, Node } from "libpg-query";
import type { Expression } from "../../query";
import { unsupported } from "../refusal";
import type { Alias, Requalify } from "../syntax";

export function namesOf(nodes: Node[] | undefined): string[] {
  return (nodes ?? []).map((node) => ("String" in node ? (node.String.sval ?? "") : unsupported("This use of *")));
}

export function nameNodes(names: string[]): Node[] {
  return names.map((sval) => ({ String: { sval } }));
}

/** Whether a function, type or operator of this name can be one of PostgreSQL's own. */
export function mayBeBuiltIn(path: string[]): boolean {
  return path.length === 1 || (path.length === 2 && path[0] === "pg_catalog");
}

export function itemsOf(node: Node | undefined): Node[] {
  return node && "List" in node ? (node.List.items ?? []) : [];
}

/** Changes a node where it stands, since its parent is not known. */
export function replaceNode(node: Node, replacement: Node): Node {
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  return Object.assign(node, replacement);
}

export function aliasOf(alias: AliasNode | undefined): Alias | undefined {
  return alias && { name: alias.aliasname ?? "", columns: namesOf(alias.colnames) };
}

/** What stands before the star of `t.*`, or `undefined` if there is no star. */
export function starQualifier({ fields = [] }: ColumnRef): string[] | undefined {
  const last = fields.at(-1);
  return last && "A_Star" in last ? namesOf(fields.slice(0, -1)) : undefined;
}

export function requalifier(reference: ColumnRef): Requalify {
  return (qualifier, isWholeRow) => {
    reference.fields = [...nameNodes(qualifier), ...(isWholeRow ? [] : (reference.fields?.slice(-1) ?? []))];
  };
}

/** The name that PostgreSQL gives an output with no alias. */
export function labelOf(node: Node | undefined, expression: Expression): string {
  return ownName(node, expression) ?? fallbackName(node) ?? "?column?";
}

function ownName(node: Node | undefined, expression: Expression | undefined): string | undefined {
  if (!node) return undefined;
  const first = expression?.kind === "other" ? expression.operands[0] : undefined;
  if ("ColumnRef" in node) return lastName(node.ColumnRef.fields);
  if ("FuncCall" in node) return lastName(node.FuncCall.funcname);
  if ("A_Indirection" in node)
    return lastName(node.A_Indirection.indirection) ?? ownName(node.A_Indirection.arg, first);
  if ("CollateClause" in node) return ownName(node.CollateClause.arg, first);
  if ("TypeCast" in node)
    return ownName(node.TypeCast.arg, expression?.kind === "cast" ? expression.operand : undefined);
  if ("CaseExpr" in node)
    return ownName(node.CaseExpr.defresult, expression?.kind === "case" ? expression.otherwise : undefined);
  if ("A_ArrayExpr" in node) return "array";
  if ("RowExpr" in node) return "row";
  if (expression?.kind === "subquery")
    return expression.use === "scalar" ? expression.query.outputs[0]?.name : expression.use;
  return expression?.kind === "call" ? expression.name : undefined;
}

function fallbackName(node: Node | undefined): string | undefined {
  if (!node) return undefined;
  if ("TypeCast" in node) return lastName(node.TypeCast.typeName?.names);
  if ("CollateClause" in node) return fallbackName(node.CollateClause.arg);
  if ("A_Indirection" in node) return fallbackName(node.A_Indirection.arg);
  return "CaseExpr" in node ? "case" : undefined;
}

function lastName(nodes: Node[] | undefined): string | undefined {
  return nodes?.flatMap((node) => ("String" in node ? [node.String.sval] : [])).at(-1);
}
