import type { Dialect, ValueKind } from "@/lib/sources/catalog";
import type { ColumnReference, Expression } from "../../query";
import { quoteText } from "../../quote";
import { words } from "../../words";

/** The kind of a column that holds a stored value as it is, or `undefined`. */
export type KindOf = (column: ColumnReference) => ValueKind | undefined;

const comparisons = words("= <> < <= > >=");
const nullTests = new Set(["is null", "is not null"]);

/** Kinds in one family are compared with each other without a conversion that can fail. */
const families: Partial<Record<ValueKind, string>> = {
  integer: "exact",
  decimal: "exact",
  float: "float",
  text: "text",
  enum: "enum",
  boolean: "boolean",
  date: "moment",
  timestamp: "moment",
  time: "time",
  uuid: "uuid",
};

const clockKeywords = words("current_date current_timestamp localtimestamp");
const clockCalls = words("now curdate");
const shortInterval = /^\d{1,3} ?(minute|hour|day|week|month|year)s?$/i;
const units = words("minute hour day week month quarter year");

/** Whether a predicate is on the short list of those that no row can make fail. */
export function cannotFail(node: Expression, kindOf: KindOf): boolean {
  switch (node.kind) {
    case "logic":
      return node.operands.every((operand) => cannotFail(operand, kindOf));
    case "literal":
      return node.type === "boolean";
    case "column":
      return kindOf(node) === "boolean";
    case "in":
      return node.list.every((item) => areComparable(node.operand, item, kindOf));
    case "between":
      return [node.low, node.high].every((bound) => areComparable(node.operand, bound, kindOf));
    case "operator": {
      const [left, right] = node.operands;
      if (nullTests.has(node.operator)) return left?.kind === "column" && kindOf(left) !== undefined;
      if (!left || !right || !comparisons.has(node.operator)) return false;
      const areIntegers = [left, right].every((side) => side.kind === "literal" && side.type === "integer");
      return areIntegers || areComparable(left, right, kindOf) || areComparable(right, left, kindOf);
    }
    default:
      return false;
  }
}

export function areComparable(column: Expression, other: Expression, kindOf: KindOf): boolean {
  const family = column.kind === "column" ? families[kindOf(column) ?? "other"] : undefined;
  if (family === undefined) return false;
  if (other.kind === "column") return families[kindOf(other) ?? "other"] === family;
  if (other.kind !== "literal") return family === "moment" && isMoment(other, 3);
  // A text takes the column's type before any row is read.
  if (other.type === "text" || other.type === "null") return true;
  if (other.type === "boolean") return family === "boolean";
  const isPlainNumber = other.type !== "other" && /^-?\d{0,30}(\.\d{0,30})?$/.test(other.value);
  return isPlainNumber && ["exact", "float", "boolean"].includes(family);
}

/** A written date, or the clock moved by a few steps that are too small to leave the calendar. */
function isMoment(node: Expression | undefined, steps: number): boolean {
  if (node?.kind === "cast") {
    const { operand, type, modified } = node;
    const isWritten =
      operand.kind === "literal" &&
      operand.type === "text" &&
      (type === "date" ? /^[12]\d{3}-\d\d-\d\d$/ : /^[12]\d{3}-/).test(operand.value);
    return ["date", "timestamp", "timestamptz"].includes(type) && !modified && isWritten;
  }
  if (node?.kind === "operator") {
    const [moment, step] = node.operands;
    return ["+", "-"].includes(node.operator) && steps > 0 && isStep(step, moment) && isClock(moment, steps - 1);
  }
  if (node?.kind !== "call") return false;
  const [first, second, third] = node.args;
  if (!first) return clockKeywords.has(node.name) || clockCalls.has(node.name);
  if (steps === 0 || third) return false;
  if (node.name === "date_trunc")
    return first.kind === "literal" && units.has(first.value) && isClock(second, steps - 1);
  return ["date_add", "date_sub"].includes(node.name) && isStep(second) && isClock(first, steps - 1);
}

function isClock(node: Expression | undefined, steps: number): boolean {
  return node?.kind !== "cast" && isMoment(node, steps);
}

function isStep(node: Expression | undefined, from?: Expression): boolean {
  if (node?.kind === "cast") {
    return (
      node.type === "interval" &&
      !node.modified &&
      node.operand.kind === "literal" &&
      shortInterval.test(node.operand.value)
    );
  }
  if (node?.kind === "other" && node.form === "interval") {
    return shortInterval.test(node.operands.map((part) => (part.kind === "literal" ? part.value : "?")).join(" "));
  }
  const isFromToday = from?.kind === "call" && from.name === "current_date";
  return isFromToday && node?.kind === "literal" && node.type === "integer" && /^\d{1,4}$/.test(node.value);
}

/** The text of a predicate that `cannotFail` accepted. */
export function printPredicate(root: Expression, pathOf: (column: string) => string, dialect: Dialect): string {
  const print = (node: Expression): string => {
    switch (node.kind) {
      case "column":
        return pathOf(node.origin?.column.name ?? node.name);
      case "literal":
        return node.type === "text" ? quoteText(node.value, dialect) : node.value;
      case "cast":
        return `${node.type} ${print(node.operand)}`;
      case "other":
        return `INTERVAL ${node.operands.map(print).join(" ")}`;
      case "call":
        return clockKeywords.has(node.name)
          ? node.name
          : `${dialect === "postgres" ? "pg_catalog." : ""}${node.name}(${node.args.map(print).join(", ")})`;
      case "in":
        return `(${print(node.operand)} ${node.negated ? "NOT IN" : "IN"} (${node.list.map(print).join(", ")}))`;
      case "between":
        return `(${print(node.operand)} ${node.negated ? "NOT " : ""}BETWEEN ${print(node.low)} AND ${print(node.high)})`;
      case "logic":
      case "operator": {
        const operands = node.operands.map(print);
        if (operands.length > 1) return `(${operands.join(` ${node.operator} `)})`;
        return node.operator === "not" ? `(NOT ${operands[0]})` : `(${operands[0]} ${node.operator})`;
      }
      default:
        throw new Error(`A predicate with a ${node.kind} cannot be copied.`);
    }
  };
  return print(root);
}
