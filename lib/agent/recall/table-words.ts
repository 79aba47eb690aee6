import { isFigure, keptTermsOf, termsOf } from "@/lib/search/terms";
import { notesOn } from "../prompts/describe-table";
import { openingNamed, type Place, type Work } from "../work";

/** The texts by which a question can refer to a table, from the surest kind to the least sure. */
export type TableWords = { table: string[]; columns: string[]; descriptions: string[] };

/** These say what to work out, or how to give it, and so name nothing in a table. */
const operationTerms = new Set(
  termsOf(`total number count sum average mean ratio percent percentage proportion share top bottom highest lowest
    largest smallest maximum minimum ordered sorted ascending descending return provide name id first last past least
    using filter include inclusive exclusive distinct different unique compare overall one two three always`),
);

/** These are mostly worked out from columns of other names, even where a column has one of them. */
export const derivedTerms = new Set(
  termsOf(`revenue sales profit amount quantity cost price value spend income margin age duration date time day week
    month quarter year`),
);

/** The words of a question that may name something in a table. */
export function subjectTerms(question: string): string[] {
  // "Orders" and "the order" name a table, but have the stem of "ordered".
  const nouns = /\borders\b|\b(?:an|each|per|which|the|that|every) order\b(?! of)/i.test(question)
    ? termsOf("order")
    : [];
  const terms = termsOf(question).filter((term) => !isFigure(term) && !operationTerms.has(term));
  return [...new Set([...terms, ...nouns])];
}

/** With `only`, the words of those columns alone. */
export function wordsOfTable(work: Work, place: Place, only?: string[]): TableWords {
  const table = openingNamed(work, place.source)?.grant.tables.get(place.table)?.table;
  const columns = table?.columns.filter(({ name }) => !only || only.includes(name)) ?? [];
  const notes = notesOn(work, place);
  const taught = notes.flatMap((note) =>
    columns.flatMap(({ name }) => (Object.hasOwn(note.columns, name) ? (note.columns[name] ?? []) : [])),
  );
  const descriptions = [
    ...[table, ...columns].map((one) => one?.comment),
    ...[...notes, ...taught].map(({ description }) => description),
  ];
  return {
    table: [table?.name ?? "", ...notes.flatMap(({ synonyms }) => synonyms)],
    columns: [...columns.map(({ name }) => name), ...taught.flatMap(({ synonyms }) => synonyms)],
    descriptions: descriptions.filter((text) => text !== undefined),
  };
}

/** Also inside a name that runs its words together, as `custcountry` does. */
export function holdsTerm(texts: string[], term: string): boolean {
  // The stem of "daily" is "daili".
  const root = term.replace(/i$/, "");
  return texts.some((text) => {
    const [first = "", ...others] = keptTermsOf(text);
    return first === term || others.includes(term) || (root.length >= 4 && others.length === 0 && first.includes(root));
  });
}
