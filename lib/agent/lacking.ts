import { keptTermsOf, termsOf } from "@/lib/search/terms";
import { holdsTerm, subjectTerms, wordsOfTable } from "./recall/table-words";
import type { Task } from "./task";

/** Models name these as columns although they are worked out from others. */
const derivedTerms = new Set(
  termsOf(
    "revenue sales profit amount cost price value spend income margin age duration date time day week month year",
  ),
);

/** A name that the model made up from the question's own words, for something that no table or skill knows of. */
export function lackingThing(refused: string, task: Task): string | undefined {
  const name = refused.slice(refused.lastIndexOf(".") + 1);
  const unknown = unknownTerms(task);
  return keptTermsOf(name).some((term) => unknown.includes(term)) ? name.replaceAll("_", " ") : undefined;
}

/**
 * Whether the model made a query up for a question that is about something else: the tables know none of its words, or
 * few of them and the query is refused or filters on a value that nobody asked for.
 */
export function isOffSubject(task: Task, sql: string, isRefused: boolean): boolean {
  const { work, text, recalled } = task;
  const isEnglish = /\b(?:what|which|how|who|why|the|of|you|we)\b/i.test(text) && work.language === "en";
  if (!isEnglish || work.question.history.length > 0) return false;
  // A capable model may see through cryptic names, and then its aliases and values echo the question.
  const unknown = unknownTerms(task).filter((term) => isRefused || !holdsTerm([sql], term));
  const share = unknown.length / subjectTerms(text).length;
  const isFar = share === 1 ? unknown.length >= 2 : share >= 0.6 && unknown.length >= 3;
  const isFarthest = share === 1 && unknown.length >= 3 && !recalled.isRelated;
  return isFarthest || (isFar && (isRefused || unaskedTexts(task, sql).length > 0));
}

/** The query's texts that share no word with the question, the conversation or a loaded skill. */
export function unaskedTexts({ work }: Task, sql: string): string[] {
  const given = [
    work.text,
    ...work.question.history.map(({ question }) => question),
    ...work.loaded.map(({ instructions }) => instructions),
  ];
  const texts = [...sql.matchAll(/'((?:[^']|'')*)'/g)].map(([, text = ""]) => text);
  return texts.filter(
    (text) =>
      (termsOf(text).length > 0 || /[[^]/.test(text)) &&
      /\p{L}/u.test(text) &&
      !termsOf(text).some((term) => holdsTerm(given, term)),
  );
}

function unknownTerms({ work, text, recalled }: Task): string[] {
  const known = [
    ...recalled.tables.flatMap((place) => Object.values(wordsOfTable(work, place)).flat()),
    ...recalled.values.map(({ value }) => value),
    ...work.loaded.flatMap(({ description, instructions }) => [description, instructions]),
  ];
  return subjectTerms(text).filter((term) => !derivedTerms.has(term) && !holdsTerm(known, term));
}
