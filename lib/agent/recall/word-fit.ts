import { sharedTerms } from "@/lib/documents/shared-terms";
import { isFigure, keptTermsOf, termsOf } from "@/lib/search/terms";
import type { Tool } from "@/lib/tools/tool";
import { wordsFor } from "../grounding/glossary";
import { openingNamed, type Work } from "../work";
import type { TableChoice } from "./choose-tables";

/** The question's words, and those of them that the chosen tables, their values or their skills have. */
export type WordFit = { terms: string[]; inTables: string[] };

export function fitOfTables(work: Work, { tables, values }: TableChoice): WordFit {
  const names = tables.flatMap(({ source, table }) => {
    const columns = openingNamed(work, source)?.grant.tables.get(table)?.table.columns ?? [];
    return [table, ...columns.map(({ name }) => name)];
  });
  const taught = work.loaded
    .filter(({ tables, source }) => source || Object.keys(tables).length > 0)
    .flatMap(({ description, tables }) => [description, ...Object.values(tables).flatMap(({ synonyms }) => synonyms)]);
  const known = new Set(
    [...names, ...wordsFor(names), ...taught, ...values.map(({ value }) => value)].flatMap(keptTermsOf),
  );
  const terms = [...new Set(termsOf(work.text))].filter((term) => !isFigure(term));
  return { terms, inTables: terms.filter((term) => known.has(term)) };
}

export function countShared({ terms }: WordFit, text: string): number {
  return terms.filter((term) => keptTermsOf(text).includes(term)).length;
}

/** The words that a tool shares with the question, and one more for each argument that is there in its exact form. */
export function fitOfTool(tool: Tool, fit: WordFit, question: string): number {
  const parameters = Object.entries(tool.schema.shape);
  const shared = countShared(fit, [tool.name, tool.description, ...parameters.map(([name]) => name)].join(" "));
  const codes = question.match(/[\w-]*\d[\w-]*/g) ?? [];
  const given = parameters.filter(
    ([, schema]) => !schema.safeParse("7").success && codes.some((code) => schema.safeParse(code).success),
  );
  return shared === 0 ? 0 : shared + given.length;
}

/** Whether one passage has most of the question's words, and they are mostly words that the tables lack. */
export async function fitsPassageBetter(work: Work, { terms, inTables }: WordFit): Promise<boolean> {
  const needed = Math.max(inTables.length + 1, 2);
  if (terms.length - inTables.length < needed) return false;
  const shared = await sharedTerms(work.question.actor, terms);
  return shared.length * 2 > terms.length && shared.filter((term) => !inTables.includes(term)).length >= needed;
}
