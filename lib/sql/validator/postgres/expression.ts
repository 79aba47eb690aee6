import type { A_Const, A_Indirection, BoolExpr, CaseExpr, ColumnRef, Node, SubLink } from "libpg-query";
import type { Expression, Literal } from "../../query";
import { callOf, literalOf, logicOf, negationOf, operatorOf, otherOf } from "../nodes";
import { unsupported } from "../refusal";
import { resolveColumn, wholeRow } from "../resolve-column";
import { resolveQuery } from "../resolve-query";
import { deeper, type Scope } from "../scope";
import type { Term } from "../syntax";
import { readCall, readKeywordCall } from "./call";
import { readCast } from "./cast";
import { resultColumns } from "./functions";
import { nameNodes, namesOf, replaceNode, requalifier, starQualifier } from "./names";
import { operatorName, readOperator } from "./operator";
import { selectOf } from "./parse";
import { querySyntax } from "./query";
import type { Source } from "./source";
import { writtenNodes } from "./written-nodes";

export type Read = (node: Node | undefined) => Expression;

export function readExpression(node: Node | undefined, scope: Scope, source: Source): Expression {
  if (!node) unsupported("An empty expression");
  if ("A_Const" in node) return readConstant(node.A_Const);
  const expression =
    "ColumnRef" in node
      ? readColumn(node.ColumnRef, scope)
      : deeper(scope.context, () => readCompound(node, scope, source));
  // A named argument stands for its value, which has been noted.
  if (!("NamedArgExpr" in node)) writtenNodes.set(expression, node);
  return expression;
}

export function termOf(node: Node | undefined, source: Source): Term {
  const [field, more] = node && "ColumnRef" in node ? (node.ColumnRef.fields ?? []) : [];
  return {
    read: (scope) => readExpression(node, scope, source),
    name: field && "String" in field && !more ? field.String.sval : undefined,
    position: node && "A_Const" in node && node.A_Const.ival ? (node.A_Const.ival.ival ?? 0) : undefined,
  };
}

function readCompound(node: Node, scope: Scope, source: Source): Expression {
  const read: Read = (child) => readExpression(child, scope, source);
  const readAll = (children: Node[] = []): Expression[] => children.map(read);
  if ("A_Expr" in node) return readOperator(node.A_Expr, read);
  if ("FuncCall" in node) return readCall(node.FuncCall, scope, source);
  if ("BoolExpr" in node) return readLogic(node.BoolExpr, read, source);
  if ("TypeCast" in node) return readCast(read(node.TypeCast.arg), node.TypeCast.typeName, scope);
  if ("SubLink" in node) return readSubquery(node.SubLink, scope, source);
  if ("CaseExpr" in node) return readCase(node.CaseExpr, read);
  if ("NullTest" in node) return operatorOf(spelt(node.NullTest.nulltesttype), read(node.NullTest.arg));
  if ("BooleanTest" in node) return operatorOf(spelt(node.BooleanTest.booltesttype), read(node.BooleanTest.arg));
  if ("CoalesceExpr" in node) return callOf("coalesce", readAll(node.CoalesceExpr.args));
  if ("MinMaxExpr" in node)
    return callOf(node.MinMaxExpr.op === "IS_LEAST" ? "least" : "greatest", readAll(node.MinMaxExpr.args));
  if ("GroupingFunc" in node) return callOf("grouping", readAll(node.GroupingFunc.args));
  if ("SQLValueFunction" in node) return readKeywordCall(node.SQLValueFunction);
  if ("NamedArgExpr" in node) return read(node.NamedArgExpr.arg);
  if ("RowExpr" in node) return otherOf("row", readAll(node.RowExpr.args));
  if ("A_ArrayExpr" in node) return otherOf("array", readAll(node.A_ArrayExpr.elements));
  if ("A_Indirection" in node) return readIndirection(node, read);
  if ("CollateClause" in node) return otherOf("collate", [read(node.CollateClause.arg)]);
  if ("ParamRef" in node) unsupported("A parameter such as $1", "Write the value itself.");
  const [kind = ""] = Object.keys(node);
  if (kind.startsWith("Json"))
    unsupported("SQL/JSON syntax", "Use -> and ->>, jsonb_build_object or jsonb_path_query.");
  return unsupported(`This kind of expression (${kind})`);
}

function readConstant({ isnull, ival, fval, sval, boolval, bsval }: A_Const): Literal {
  if (isnull) return literalOf("null", "null");
  if (ival) return literalOf("integer", String(ival.ival ?? 0));
  if (fval) return literalOf(/^-?\d+$/.test(fval.fval ?? "") ? "integer" : "decimal", fval.fval ?? "");
  if (boolval) return literalOf("boolean", String(boolval.boolval ?? false));
  return sval ? literalOf("text", sval.sval ?? "") : literalOf("other", bsval?.bsval ?? "");
}

function readColumn(reference: ColumnRef, scope: Scope): Expression {
  const qualifier = starQualifier(reference);
  if (qualifier) return wholeRow(scope, qualifier, requalifier(reference));
  return resolveColumn(scope, namesOf(reference.fields), requalifier(reference));
}

function readLogic({ boolop, args = [] }: BoolExpr, read: Read, source: Source): Expression {
  if (boolop === "NOT_EXPR") return negationOf(read(args[0]));
  const operands = args.map((node) => {
    const operand = read(node);
    if (operand.kind === "logic" && operand.operator !== "not" && "BoolExpr" in node) {
      operand.parenthesised = boolop === "AND_EXPR" || !source.isBesideOr(node.BoolExpr.location ?? 0);
    }
    return operand;
  });
  return logicOf(boolop === "AND_EXPR" ? "and" : "or", operands);
}

function readSubquery(link: SubLink, scope: Scope, source: Source): Expression {
  const operand = link.testexpr && readExpression(link.testexpr, scope, source);
  const query = resolveQuery(querySyntax(selectOf(link.subselect), source, scope.context.depth), scope);
  if (link.subLinkType === "EXPR_SUBLINK") return { kind: "subquery", use: "scalar", query };
  if (link.subLinkType === "EXISTS_SUBLINK") return { kind: "subquery", use: "exists", query };
  if (link.subLinkType === "ARRAY_SUBLINK") return { kind: "subquery", use: "array", query };
  if (!operand) unsupported("This kind of subquery");
  return {
    kind: "quantified",
    operand,
    operator: link.operName ? operatorName(link.operName) : "=",
    quantifier: link.subLinkType === "ALL_SUBLINK" ? "all" : "any",
    set: { kind: "subquery", use: "set", query },
  };
}

function readCase({ arg, args = [], defresult }: CaseExpr, read: Read): Expression {
  const branches = args.map((node) =>
    "CaseWhen" in node
      ? { when: read(node.CaseWhen.expr), result: read(node.CaseWhen.result) }
      : unsupported("This CASE"),
  );
  return { kind: "case", operand: arg && read(arg), branches, otherwise: defresult && read(defresult) };
}

function readIndirection(node: { A_Indirection: A_Indirection }, read: Read): Expression {
  const { arg, indirection = [] } = node.A_Indirection;
  const value = read(arg);
  const [field, more] = indirection;
  const isRow = value.kind === "other" && value.form === "whole-row";
  if (isRow && arg && "ColumnRef" in arg && field && "String" in field && !more) {
    // `(t).name` becomes `t.name`, which is checked like any column.
    const qualifier = starQualifier(arg.ColumnRef) ?? namesOf(arg.ColumnRef.fields);
    return read(replaceNode(node, { ColumnRef: { fields: [...nameNodes(qualifier), field] } }));
  }
  const bounds = indirection.flatMap((step, index) => {
    if ("A_Indices" in step)
      return [step.A_Indices.lidx, step.A_Indices.uidx].filter((bound) => bound !== undefined).map(read);
    // PostgreSQL would take an unknown field for a function, and call it.
    if (index === 0 && "String" in step && fieldsOf(value).includes(step.String.sval ?? "")) return [];
    return unsupported(
      "Selecting this field with (value).name",
      "Write to_jsonb(value) ->> 'name', or call the function.",
    );
  });
  return otherOf("subscript", [value, ...bounds]);
}

function fieldsOf(value: Expression): string[] {
  const columns = value.kind === "call" ? (resultColumns.get(value.name) ?? []) : [];
  // A function with one result column returns a plain value, not a row.
  return columns.length > 1 ? columns : [];
}

/** `IS_NOT_NULL` is `is not null`. */
function spelt(test: string | undefined): string {
  return (test ?? "").toLowerCase().replaceAll("_", " ");
}
