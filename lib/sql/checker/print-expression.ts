import type { Dialect } from "@/lib/sources/catalog";
import type { Call, Case, Cast, ColumnReference, Expression, Other, Query, SortKey } from "../query";
import { quoteText } from "../quote";
import { words } from "../words";
import { keywordOf, textOf } from "./expressions";

export type Printer = {
  dialect: Dialect;
  column(column: ColumnReference): string;
  query(query: Query): string;
  /** How many more nodes may be printed. */
  room: number;
  /** Set once the text may not mean what the expression does. */
  isInexact?: boolean;
};

const rankings = words("row_number rank dense_rank ntile lag lead");
const withinGroup = words("percentile_cont percentile_disc mode");
const bareKeywords = words("current_date current_time current_timestamp localtime localtimestamp");
/** The picture keeps the arguments of these, but not their names or the words between them. */
const ownSyntax = words(`position overlay trim convert group_concat grouping
  timestampdiff timestampadd make_interval`);

export function printExpression(node: Expression, printer: Printer): string {
  if (--printer.room < 0) return giveUp(printer);
  const print = (child: Expression): string => printOperand(child, printer);
  switch (node.kind) {
    case "column":
      return printer.column(node);
    case "literal":
      if (node.type === "other") return giveUp(printer);
      if (node.type === "text") return quoteText(node.value, printer.dialect);
      return node.type === "null" ? "NULL" : node.value;
    case "operator":
      return printOperator(node.operator.toUpperCase(), node.operands.map(print), printer.dialect);
    case "logic": {
      const operands = node.operands.map((operand) =>
        operand.kind === "logic" ? print(operand) : printExpression(operand, printer),
      );
      return node.operator === "not" ? `NOT (${operands.join()})` : operands.join(` ${node.operator.toUpperCase()} `);
    }
    case "call":
      return printCall(node, printer);
    case "cast":
      return printCast(node, printer);
    case "case":
      return printCase(node, printer);
    case "in":
      return `${print(node.operand)} ${node.negated ? "NOT IN" : "IN"} (${printList(node.list, printer)})`;
    case "between":
      return `${print(node.operand)} ${node.negated ? "NOT " : ""}BETWEEN ${print(node.low)} AND ${print(node.high)}`;
    case "quantified": {
      const set = node.set.kind === "subquery" ? print(node.set) : `(${print(node.set)})`;
      return `${print(node.operand)} ${node.operator.toUpperCase()} ${node.quantifier.toUpperCase()} ${set}`;
    }
    case "subquery":
      return `${{ exists: "EXISTS ", array: "ARRAY", scalar: "", set: "" }[node.use]}(${printer.query(node.query)})`;
    case "other":
      return printOther(node, printer);
  }
}

export function printList(nodes: Expression[], printer: Printer): string {
  return nodes.map((node) => printExpression(node, printer)).join(", ");
}

export function printOrder(keys: SortKey[], printer: Printer): string {
  const printKey = ({ expression, descending, nulls }: SortKey): string =>
    printExpression(expression, printer) + (descending ? " DESC" : "") + (nulls ? ` NULLS ${nulls.toUpperCase()}` : "");
  return clause("ORDER BY", keys.map(printKey).join(", "));
}

export function clause(keyword: string, text: string | undefined): string {
  return text ? ` ${keyword} ${text}` : "";
}

export function giveUp(printer: Printer): string {
  printer.isInexact = true;
  return "…";
}

function printOperand(node: Expression, printer: Printer): string {
  const text = printExpression(node, printer);
  return ["operator", "logic", "in", "between", "quantified"].includes(node.kind) ? `(${text})` : text;
}

function printOperator(symbol: string, operands: string[], dialect: Dialect): string {
  if (operands.length === 1) return symbol.startsWith("IS ") ? `${operands[0]} ${symbol}` : `${symbol} ${operands[0]}`;
  if (operands.length === 3 && /LIKE$|SIMILAR TO$/.test(symbol)) {
    return `${operands[0]} ${symbol} ${operands[1]} ESCAPE ${operands[2]}`;
  }
  return operands.join(dialect === "mysql" && symbol === "IS NOT DISTINCT FROM" ? " <=> " : ` ${symbol} `);
}

function printCall(node: Call, printer: Printer): string {
  const { name, args, filter, window } = node;
  if (ownSyntax.has(name) || !/^[a-z_0-9]+$/.test(name)) return giveUp(printer);
  // Nor does it keep a window's frame.
  if (window && !rankings.has(name) && window.orderBy.length + window.frame.length > 0) printer.isInexact = true;
  if (bareKeywords.has(name) && args.length === 0) return name;
  if (name === "extract") {
    const field = keywordOf(args[0]);
    return /^\w+$/.test(field) ? `extract(${field} FROM ${printList(args.slice(1), printer)})` : giveUp(printer);
  }
  if (withinGroup.has(name) && !filter && !window) {
    return `${name}(${printList(args, printer)}) WITHIN GROUP (${printOrder(node.orderBy, printer).trim()})`;
  }
  const inside = node.star ? "*" : printList(args, printer) + printOrder(node.orderBy, printer);
  const over =
    window && clause("PARTITION BY", printList(window.partitionBy, printer)) + printOrder(window.orderBy, printer);
  return [
    `${name}(${node.distinct ? "DISTINCT " : ""}${inside})`,
    filter ? ` FILTER (WHERE ${printExpression(filter, printer)})` : "",
    over === undefined ? "" : ` OVER (${over.trim()})`,
  ].join("");
}

function printCast(node: Cast, printer: Printer): string {
  if (node.modified || !/^[a-z][a-z0-9 ]*$/.test(node.type)) printer.isInexact = true;
  const operand = printExpression(node.operand, printer);
  const isTypedText = node.operand.kind === "literal" && textOf(node) && ["date", "interval"].includes(node.type);
  return isTypedText ? `${node.type.toUpperCase()} ${operand}` : `CAST(${operand} AS ${node.type})`;
}

function printCase(node: Case, printer: Printer): string {
  const print = (child: Expression | undefined): string | undefined => child && printExpression(child, printer);
  const start = node.operand ? `CASE ${print(node.operand)}` : "CASE";
  const branches = node.branches.map(({ when, result }) => ` WHEN ${print(when)} THEN ${print(result)}`);
  return `${start}${branches.join("")}${clause("ELSE", print(node.otherwise))} END`;
}

function printOther({ form, operands }: Other, printer: Printer): string {
  if (form === "row" && operands.length > 1) return `(${printList(operands, printer)})`;
  if (form === "array") return `ARRAY[${printList(operands, printer)}]`;
  const [amount, unit] = [operands[0], keywordOf(operands[1])];
  if (form !== "interval" || !amount || !/^\w+$/.test(unit)) return giveUp(printer);
  return `INTERVAL ${printOperand(amount, printer)} ${unit.toUpperCase()}`;
}
