import type { SelectStmt } from "libpg-query";
import { refuse } from "../refusal";
import { parseSelect } from "./parse";
import { Printer } from "./printer";

/** These say where or how something was written, not what it means. */
const spelling = new Set(["location", "list_start", "list_end", "rexpr_list_start", "rexpr_list_end", "funcformat"]);

/** Prints a tree, and returns the text only if the parser reads the same tree from it. */
export function printSelect(select: SelectStmt): string {
  const text = faithfulText(select, false) ?? faithfulText(select, true);
  if (text !== undefined) return text;
  return refuse("unsupported", "The query uses a form that cannot be rewritten safely.", "Write it in a simpler way.");
}

function faithfulText(select: SelectStmt, bracketsAll: boolean): string | undefined {
  try {
    const text = new Printer(select, bracketsAll).deparseQuery();
    return isSame(select, parseSelect(text)) ? text : undefined;
  } catch {
    return undefined;
  }
}

function isSame(left: unknown, right: unknown): boolean {
  if (!isObject(left) || !isObject(right)) return left === right;
  for (const key in left) {
    if (!spelling.has(key) && !isSame(left[key], right[key])) return false;
  }
  for (const key in right) {
    if (!spelling.has(key) && !(key in left)) return false;
  }
  return true;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
