import type { Dialect } from "@/lib/sources/catalog";
import type { ColumnReference, Expression, FromItem, Join, Query, Relation, Select } from "../query";
import { displayName } from "../quote";
import { conditionsOf, queryOf } from "../walk";
import { allOf } from "./build";
import { clause, giveUp, type Printer, printExpression, printList, printOrder } from "./print-expression";

type QueryPrinter = Printer & { aliases: Map<Relation, string> };

/**
 * A probe's text, with CTEs written out in place. Undefined if the query reads a column of an outer query, is very
 * large, or holds something that the picture does not keep whole.
 */
export function printQuery(query: Query, dialect: Dialect): string | undefined {
  const printer: QueryPrinter = {
    dialect,
    room: 1000,
    aliases: new Map(),
    column: (column) => printColumn(column, printer),
    query: (inner) => print(inner, printer),
  };
  const text = print(query, printer);
  return printer.isInexact ? undefined : text;
}

function print(query: Query, printer: QueryPrinter): string {
  if (--printer.room < 0) return giveUp(printer);
  const expression = (node: Expression | undefined): string | undefined => node && printExpression(node, printer);
  const limit = clause("LIMIT", expression(query.limit)) + clause("OFFSET", expression(query.offset));
  if (query.kind === "select") {
    const text = printSelect(query, printer);
    const keys = query.orderBy.filter((key) => key.expression.kind !== "literal");
    return limit || query.distinctOn.length > 0 ? text + printOrder(keys, printer) + limit : text;
  }
  if (limit) return giveUp(printer);
  if (query.kind === "values") {
    return query.rows.map((row) => `SELECT ${printOutputs(row, printer)}`).join(" UNION ALL ");
  }
  const arm = (side: Query): string =>
    side.kind === "select" && !side.limit && !side.offset && side.distinctOn.length === 0
      ? print(side, printer)
      : `SELECT * FROM (${print(side, printer)}) AS arm`;
  return `${arm(query.left)} ${query.operator.toUpperCase()}${query.all ? " ALL" : ""} ${arm(query.right)}`;
}

function printSelect(select: Select, printer: QueryPrinter): string {
  if (select.groupingSets) return giveUp(printer);
  const from = select.from.map((item) => printItem(item, printer)).join(", ");
  const distinctOn = select.distinctOn.length > 0 ? `DISTINCT ON (${printList(select.distinctOn, printer)}) ` : "";
  const outputs = select.outputs.map(({ expression }) => expression);
  // A literal in GROUP BY would be read as a position.
  const groupBy = select.groupBy.filter((key) => key.kind !== "literal");
  return [
    `SELECT ${select.distinct ? "DISTINCT " : distinctOn}${printOutputs(outputs, printer)}`,
    clause("FROM", from),
    clause("WHERE", select.where && printExpression(select.where, printer)),
    clause("GROUP BY", printList(groupBy, printer)),
    clause("HAVING", select.having && printExpression(select.having, printer)),
  ].join("");
}

function printOutputs(outputs: Expression[], printer: Printer): string {
  return outputs.map((output, index) => `${printExpression(output, printer)} AS c${index}`).join(", ");
}

function printItem(item: FromItem, printer: QueryPrinter): string {
  if (item.kind === "join") return printJoin(item, printer);
  const alias = printer.aliases.get(item) ?? `t${printer.aliases.size}`;
  printer.aliases.set(item, alias);
  if (item.kind === "table") {
    const name = [item.table.schema, item.table.name].map((part) => displayName(part, printer.dialect));
    return `${name.join(".")} AS ${alias}`;
  }
  if (item.kind === "function") {
    return item.columns.length === 1 ? `${printList(item.calls, printer)} AS ${alias} (c0)` : giveUp(printer);
  }
  const query = queryOf(item);
  const lateral = item.kind === "derived" && item.lateral ? "LATERAL " : "";
  return query ? `${lateral}(${print(query, printer)}) AS ${alias}` : giveUp(printer);
}

function printJoin(join: Join, printer: QueryPrinter): string {
  const left = printItem(join.left, printer);
  const right = join.right.kind === "join" ? `(${printJoin(join.right, printer)})` : printItem(join.right, printer);
  const on = allOf(conditionsOf(join));
  const type = join.type === "cross" ? "INNER" : join.type.toUpperCase();
  return `${left} ${type} JOIN ${right} ON ${on ? printExpression(on, printer) : "1 = 1"}`;
}

function printColumn({ relation, index }: ColumnReference, printer: QueryPrinter): string {
  const alias = printer.aliases.get(relation);
  const name = relation.kind === "table" ? relation.table.columns[index]?.name : `c${index}`;
  return alias && name ? `${alias}.${displayName(name, printer.dialect)}` : giveUp(printer);
}
