import { sharedTerms } from "@/lib/documents/shared-terms";
import { isFigure, termsOf } from "@/lib/search/terms";
import { openingNamed, type Work } from "../work";
import type { TableChoice } from "./choose-tables";

/** Whether one passage has most of the question's words, and they are mostly words that the tables lack. */
export async function fitsPassageBetter(work: Work, choice: Pick<TableChoice, "tables" | "values">): Promise<boolean> {
  const terms = [...new Set(termsOf(work.text))].filter((term) => !isFigure(term));
  const known = new Set(wordingOf(work, choice).flatMap((text) => termsOf(text)));
  const unknown = terms.filter((term) => !known.has(term));
  const needed = Math.max(terms.length - unknown.length + 1, 2);
  if (unknown.length < needed) return false;
  const shared = await sharedTerms(work.question.actor, terms);
  return shared.length * 2 > terms.length && shared.filter((term) => !known.has(term)).length >= needed;
}

function wordingOf(work: Work, { tables, values }: Pick<TableChoice, "tables" | "values">): string[] {
  const names = tables.flatMap(({ source, table }) => {
    const columns = openingNamed(work, source)?.grant.tables.get(table)?.table.columns ?? [];
    return [table, ...columns.map(({ name }) => name)];
  });
  const taught = work.loaded.flatMap(({ description, tables: notes }) => [
    description,
    ...Object.values(notes).flatMap(({ synonyms }) => synonyms),
  ]);
  return [...names, ...taught, ...values.map(({ value }) => value)];
}
