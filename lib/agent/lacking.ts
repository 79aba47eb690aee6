import { keptTermsOf, termsOf } from "@/lib/search/terms";
import { previewRows } from "./prompts/preview";
import { derivedTerms, holdsTerm, subjectTerms, wordsOfTable } from "./recall/table-words";
import type { Task } from "./task";
import { wordsRead } from "./unused";

const asksForRecords = /^\s*(?:which|list|show|find)\b/i;
const keyCondition = /id\s*=\s*(?:'([\w-]*\d[\w-]*)'|([1-9]\d*)\b)/gi;
const worksSomethingOut = /\b(?:count|sum|avg|min|max)\s*\(|\b(?:order\s+by|join)\b/i;

/** A name that the model made up from the question's own words, for something that no table or skill knows of. */
export function lackingThing(refused: string, task: Task): string | undefined {
  const name = refused.slice(refused.lastIndexOf(".") + 1);
  const unknown = unknownTerms(task);
  return keptTermsOf(name).some((term) => unknown.includes(term)) ? name.replaceAll("_", " ") : undefined;
}

/**
 * Whether the model made a query up for a question that is about something else. The tables may know none of the words
 * of a good question ("How big is the backlog?"), so that alone is not held against a query that is valid.
 */
export function isOffSubject(task: Task, sql: string, isRefused: boolean): boolean {
  const { work, text, recalled } = task;
  const isEnglish = /\b(?:what|which|how|who|why|the|of|you|we)\b/i.test(text) && work.language === "en";
  const isOfOurData = work.periods.length > 0 || /\b(?:we|our|us)\b/i.test(text);
  if (!isEnglish || work.question.history.length > 0 || isOfOurData) return false;
  if (!isRefused && (asksForRecords.test(text) || worksSomethingOut.test(sql))) return false;
  // A capable model may see through cryptic names, and then its aliases and values echo the question.
  const unknown = unknownTerms(task).filter((term) => isRefused || !holdsTerm([sql], term));
  const share = unknown.length / subjectTerms(text).length;
  const knowsNothing = share === 1 && unknown.length >= 3 && !recalled.isRelated;
  const knowsLittle = share === 1 ? unknown.length >= 2 : share >= 0.6 && unknown.length >= 3;
  return knowsNothing || (knowsLittle && (isRefused || unaskedTexts(task, sql).length > 0));
}

/** The query's texts that share no word or initials with the question, the conversation or a loaded skill. */
export function unaskedTexts({ work }: Task, sql: string): string[] {
  const given = [
    work.text,
    ...work.question.history.map(({ question }) => question),
    ...work.loaded.map(({ instructions }) => instructions),
  ];
  const texts = [...sql.matchAll(/'((?:[^']|'')*)'/g)].map(([, text = ""]) => text);
  const isPattern = (text: string): boolean => /[[^]/.test(text);
  const saysSomething = (text: string): boolean => /\p{L}/u.test(text) && (termsOf(text).length > 0 || isPattern(text));
  const isGiven = (text: string): boolean => termsOf(text).some((term) => holdsTerm(given, term));
  const isSpeltOut = (text: string): boolean => {
    const initials = text.match(/\b[A-Z]/g) ?? [];
    return initials.length > 1 && work.text.split(/\W+/).includes(initials.join(""));
  };
  return texts.filter((text) => saysSomething(text) && !isGiven(text) && !isSpeltOut(text));
}

/** Keys that the query picks a row by, though nothing that the model was told holds them. */
export function guessedKeys(task: Task, sql: string): string[] {
  const { work, recalled, results, hasTools } = task;
  const spellsANumber = /\b(?:one|two|three|four|five|first|second|third)\b|[一二三四五]/i.test(work.text);
  if (hasTools || spellsANumber || work.question.history.length > 0) return [];
  const told = [
    work.text,
    ...work.loaded.map(({ instructions }) => instructions),
    ...recalled.examples.map((example) => example.sql),
    ...wordsRead(task),
    ...results.slice(0, -1).flatMap(({ rows }) => rows.slice(0, previewRows).flat()),
  ];
  const numbers = new Set(numbersIn(told.join(" ")));
  const keys = [...sql.matchAll(keyCondition)].map(([, quoted, number]) => quoted ?? number ?? "");
  return keys.filter((key) => !numbersIn(key).every((number) => numbers.has(number)));
}

function numbersIn(text: string): number[] {
  return (text.match(/\d+/g) ?? []).map(Number);
}

function unknownTerms({ work, text, recalled }: Task): string[] {
  const known = [
    ...recalled.tables.flatMap((place) => Object.values(wordsOfTable(work, place)).flat()),
    ...recalled.values.map(({ value }) => value),
    ...work.loaded.flatMap(({ description, instructions }) => [description, instructions]),
  ];
  return subjectTerms(text).filter((term) => !derivedTerms.has(term) && !holdsTerm(known, term));
}
