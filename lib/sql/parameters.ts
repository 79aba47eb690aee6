import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { Dialect } from "@/lib/sources/catalog";
import { edited, type Placeholder, placeholdersIn } from "./placeholders";
import { quoteText } from "./quote";
import { loadFrontEnd } from "./validator/front-end";
import { checkText } from "./validator/limits";
import { attempt, type Refusal } from "./validator/refusal";

export type ParameterValue = { type: "text" | "integer" | "number" | "date"; value: string };

/** The query with a literal in the place of each `:name`. It still has to be validated, like any other. */
export async function bindParameters(
  sql: string,
  values: Record<string, ParameterValue>,
  dialect: Dialect,
): Promise<string> {
  const found = await findPlaceholders(sql, dialect);
  if (!found.ok) throw new AppError("invalid", found.refusal.message, found.refusal.hint);
  const edits = found.placeholders.map(({ name, start, end }) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (!value) throw new AppError("invalid", `The parameter "${name}" has no value.`);
    const followsType = /\b(date|timestamp)\s*$/i.test(sql.slice(Math.max(0, start - 20), start));
    return { start, end, text: literalOf(name, value, dialect, followsType) };
  });
  return edited(sql, edits);
}

/** The names of a query's parameters, each once. A text that cannot be read has none, and validation will say why. */
export async function parametersOf(sql: string, dialect: Dialect): Promise<string[]> {
  const found = await findPlaceholders(sql, dialect);
  return found.ok ? [...new Set(found.placeholders.map(({ name }) => name))] : [];
}

async function findPlaceholders(
  sql: string,
  dialect: Dialect,
): Promise<{ ok: true; placeholders: Placeholder[] } | { ok: false; refusal: Refusal }> {
  const frontEnd = await loadFrontEnd(dialect);
  return attempt(() => {
    checkText(sql);
    return { ok: true, placeholders: placeholdersIn(frontEnd.tokens(sql)) };
  });
}

function literalOf(name: string, { type, value }: ParameterValue, dialect: Dialect, followsType: boolean): string {
  const [isValid, expected] = {
    text: [!value.includes("\0"), "text"] as const,
    integer: [/^-?\d+$/.test(value), "a whole number"] as const,
    number: [/^-?(\d+(\.\d*)?|\.\d+)$/.test(value), "a number"] as const,
    date: [z.iso.date().safeParse(value).success, "a date such as 2024-01-31"] as const,
  }[type];
  if (!isValid) throw new AppError("invalid", `The parameter "${name}" must be ${expected}.`);
  if (type === "text" || (type === "date" && followsType)) return quoteText(value, dialect);
  if (type === "date") return `DATE ${quoteText(value, dialect)}`;
  return value.startsWith("-") ? `(${value})` : value;
}
