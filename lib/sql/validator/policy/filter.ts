import type { Attributes } from "@/lib/access/actor";
import type { SourceGrant, TableGrant } from "@/lib/access/grant";
import type { Dialect, Table } from "@/lib/sources/catalog";
import type { Expression } from "../../query";
import { childrenOf, nodesIn } from "../../walk";
import { checkBrackets, checkText } from "../limits";
import { refuse } from "../refusal";
import { resolveQuery } from "../resolve-query";
import { resolveTable } from "../resolve-relation";
import { childScope, rootScope } from "../scope";
import type { FrontEnd, TableSyntax } from "../syntax";
import { bindAttributes } from "./attributes";

export type CompiledFilter = { ok: true; sql: string; columns: string[] };

const opening = "SELECT 1 WHERE ";

/** A row filter as bracketed SQL, held to the same lists as any query, with every column named in full. */
export function compileFilter(
  filter: string,
  table: Table,
  dialect: Dialect,
  attributes: Attributes,
  frontEnd: FrontEnd,
): CompiledFilter {
  checkText(filter);
  const tokens = frontEnd.tokens(filter);
  if (tokens.length === 0) refuse("syntax", "The row filter is empty.");
  checkBrackets(tokens);
  if (tokens.some((token) => /^(select|table|values)$/i.test(token.text))) {
    refuse("unsupported", "A row filter cannot hold a subquery.", 'To filter by another table, use "follows".');
  }

  const statement = frontEnd.parse(`${opening}(${bindAttributes(filter, tokens, attributes, dialect)}\n)`);
  const root = rootScope(emptyGrant(dialect));
  const grant: TableGrant = { table, stored: table, hidesColumns: false, masks: {} };
  const syntax: TableSyntax = { kind: "table", path: [table.schema, table.name], qualify() {}, replace() {} };
  const { names } = resolveTable(syntax, grant, root.context);
  const query = resolveQuery(statement.syntax, childScope(root, names));
  const predicate = query.kind === "select" ? query.where : undefined;
  if (!predicate || !mayBeTrue(predicate, dialect)) {
    refuse("syntax", "A row filter must be one condition, such as region = :region.");
  }
  for (const node of nodesIn([predicate])) checkNode(node, dialect);

  const [use] = root.context.uses;
  for (const { requalify } of use?.references ?? []) requalify(syntax.path);
  const columns = table.columns.filter((_, index) => use?.read.has(index)).map((column) => column.name);
  return { ok: true, sql: `(${statement.print().slice(opening.length)})`, columns };
}

function mayBeTrue(node: Expression, dialect: Dialect): boolean {
  if (node.kind === "other") return false;
  if (node.kind !== "column") return true;
  const kind = node.origin?.column.kind;
  return kind === "boolean" || (dialect === "mysql" && kind === "integer");
}

function checkNode(node: Expression, dialect: Dialect): void {
  if (node.kind === "call" && (node.aggregate || node.window)) {
    refuse("unsupported", `A row filter looks at one row, so it cannot use ${node.name}.`);
  }
  if (node.kind === "other" && node.form === "whole-row") refuse("unsupported", "A row filter must name its columns.");
  if (dialect === "mysql" && (node.kind === "in" || (node.kind === "operator" && node.operator === "="))) {
    checkComparison(childrenOf(node));
  }
}

/** MySQL reads a text as the number that it starts with, or as 0, so such a comparison would match the wrong rows. */
function checkComparison(operands: Expression[]): void {
  const kinds = operands.map((operand) => (operand.kind === "column" ? operand.origin?.column.kind : undefined));
  const literals = operands.filter((operand) => operand.kind === "literal");
  const hasWord = literals.some(({ type, value }) => type === "text" && !/^-?\d+(\.\d+)?$/.test(value));
  const hasNumber = literals.some(({ type }) => type === "integer" || type === "decimal" || type === "boolean");
  const hasNumericColumn = kinds.some((kind) => ["integer", "decimal", "float", "boolean"].includes(kind ?? ""));
  if ((hasWord && hasNumericColumn) || (hasNumber && kinds.includes("text"))) {
    refuse("type", "The row filter compares a text with a number.");
  }
}

function emptyGrant(dialect: Dialect): SourceGrant {
  return { source: "", dialect, searchPath: [], tables: new Map(), attributes: {}, functions: [], hash: "" };
}
