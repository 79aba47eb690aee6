import type { CommonTableExpr, FuncCall, Node, SelectStmt, WindowDef } from "libpg-query";
import { Deparser } from "pgsql-deparser";
import { quoteName } from "../../quote";
import { namesOf } from "./names";

type Context = Parameters<Deparser["WindowDef"]>[1];

const operatorCalls = ["timezone", "overlaps", "is_normalized"];

/**
 * pgsql-deparser, with its known slips mended: it leaves the names of CTEs and windows unquoted, drops the DISTINCT of
 * GROUP BY, and omits brackets that some operands need. With `bracketsAll`, every operand that could need them has them.
 */
export class Printer extends Deparser {
  private readonly parents: Node[] = [];
  private readonly distinctKeys = new Set<Node | undefined>();

  constructor(
    select: SelectStmt,
    private readonly bracketsAll: boolean,
  ) {
    super({ SelectStmt: select }, { pretty: false });
  }

  override visit(node: Node, context?: Context): string {
    const parent = this.parents.at(-1);
    this.parents.push(node);
    const text = super.visit(node, context);
    this.parents.pop();
    if (this.distinctKeys.has(node)) return `DISTINCT ${text}`;
    return this.bracketsAll && parent && hasOperands(parent) && isLoose(node) ? `(${text})` : text;
  }

  override SelectStmt(node: SelectStmt, context: Context): string {
    if (node.groupDistinct) this.distinctKeys.add(node.groupClause?.[0]);
    return super.SelectStmt(node, context);
  }

  override CommonTableExpr(node: CommonTableExpr, context: Context): string {
    return super.CommonTableExpr({ ...node, ctename: quoted(node.ctename) }, context);
  }

  override WindowDef(node: WindowDef, context: Context): string {
    return super.WindowDef(withQuotedNames(node), context);
  }

  override formatOverClause(node: WindowDef, context: Context): string {
    return super.formatOverClause(withQuotedNames(node), context);
  }
}

function hasOperands(node: Node): boolean {
  if ("FuncCall" in node) return node.FuncCall.funcformat === "COERCE_SQL_SYNTAX" || isOperatorCall(node.FuncCall);
  return isLoose(node) || "TypeCast" in node || "A_Indirection" in node || "List" in node;
}

function isLoose(node: Node): boolean {
  if ("FuncCall" in node) return isOperatorCall(node.FuncCall);
  if ("SubLink" in node) return node.SubLink.testexpr !== undefined;
  if ("A_Const" in node) return /^-/.test(String(node.A_Const.ival?.ival ?? node.A_Const.fval?.fval));
  return ["A_Expr", "BoolExpr", "NullTest", "BooleanTest", "CollateClause"].some((kind) => kind in node);
}

function isOperatorCall(call: FuncCall): boolean {
  return operatorCalls.includes(namesOf(call.funcname).at(-1) ?? "");
}

function withQuotedNames(window: WindowDef): WindowDef {
  return { ...window, name: quoted(window.name), refname: quoted(window.refname) };
}

function quoted(name: string | undefined): string | undefined {
  return name === undefined ? undefined : quoteName(name, "postgres");
}
