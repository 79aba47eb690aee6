import { keptTermsOf } from "@/lib/search/terms";
import { mentionedValues } from "./recall/mentioned-values";
import { derivedTerms, holdsTerm, subjectTerms, wordsOfTable } from "./recall/table-words";
import type { Task } from "./task";
import type { AnswerResult } from "./turn";
import { openingNamed, type Place, type Work } from "./work";

/** The word after these is what the asker wants to see, or to have the figures split by. */
const wanted =
  /(?<=\b(?:which|what|whose|each|per|by|their|its|and|list|show|return|what (?:is|are)) (?:the )?)\p{L}+|(?<=各|每个|哪个|哪些|按)\p{Script=Han}{2}/giu;
const counted = /(?<=\b(?:how many|number of) )\p{L}+/giu;
/** Not "what we stock", "our products" as a whole, or "that order" of an earlier answer. */
const mentioned = /(?<!\p{L}|\b(?:we|our|that|this|those|these) )\p{L}+/giu;

/** What the question asks for by the name of a table or a column in focus, and no query read. */
export function unusedNames(task: Task, sql: string): string[] {
  const { work, text, recalled } = task;
  const inFocus = (recalled.focus?.tables ?? []).map((place) => namesOf(work, place));
  const tables = inFocus.map(({ table }) => table);
  const columns = inFocus.flatMap((names) => names.columns);
  const used = [sql, ...wordsRead(task)];
  // "How many orders did customers place?" needs no more than the orders, which point to their customers.
  const withinReach = [...used, ...columnsOfTablesRead(task)];
  const subjects = subjectTerms(text).filter((term) => !derivedTerms.has(term));

  function left(words: RegExp, names: string[], texts: string[]): string[] {
    const isLeft = (term: string): boolean =>
      subjects.includes(term) && names.some((name) => keptTermsOf(name).join() === term) && !holdsTerm(texts, term);
    return (text.match(words) ?? []).filter((word) => isLeft(keptTermsOf(word).join()));
  }
  const names = [
    ...left(wanted, [...tables, ...columns], used),
    ...left(counted, tables, used),
    ...left(mentioned, tables, withinReach),
    ...unusedPhrases(task, sql),
    ...unreadOfAList(work, task.results).filter((name) => text.includes(name)),
  ];
  return [...new Set(names)];
}

/** "How many visits?" is not the number of rows where each row holds a number of visits. */
export function countedInPlaceOfSummed(task: Task, sql: string): { asked: string; column: string }[] {
  const { work, text, results } = task;
  const [asked] = /(?<=\b(?:how many|number of) )[\p{L}-]+/iu.exec(text) ?? [];
  if (!asked || !/\bcount\s*\((?!\s*distinct)/i.test(sql) || /\bsum\s*\(/i.test(sql)) return [];
  const [read, ...joined] = results.flatMap(({ source, reads }) => reads.map((one) => ({ source, ...one })));
  if (!read || joined.length > 0) return [];
  const thing = asked.toLowerCase().replace(/-|s$/g, "");
  const tally = new RegExp(
    `^(?:(?:the |total )*(?:number|count) of ${thing}s?\\b|(?:num_${thing}s?|${thing}s?_count)$)`,
  );
  const isTally = (column: string): boolean => {
    const { columns, descriptions } = wordsOfTable(work, read, [column]);
    const aboutTheTable = wordsOfTable(work, read, []).descriptions;
    const own = [...columns, ...descriptions.filter((description) => !aboutTheTable.includes(description))];
    return own.some((words) => tally.test(words.toLowerCase().replaceAll("-", "")));
  };
  const unread = namesOf(work, read).columns.filter((column) => !read.columns.includes(column));
  return unread.filter(isTally).map((column) => ({ asked, column }));
}

/** Stored values that the question spells out, of the tables that were read, which neither a query nor a result has. */
export function unusedValues({ work, text, results }: Task, sql: string): string[] {
  const written = keptTermsOf(sql.match(/'(?:[^']|'')*'/g)?.join(" ") ?? "");
  // A text that is not in the question may stand for the value: 'NY' for New York, 'Friday' for the day before Saturday.
  if (written.some((term) => !keptTermsOf(text).includes(term))) return [];
  // "Is Boston our biggest city?" is answered by the biggest city.
  if (/^(?:is|are|was|were|do|does|did) (?!there\b)/i.test(text) && /\border\s+by\b/i.test(sql)) return [];
  const read = new Set(results.flatMap(({ source, reads }) => reads.map(({ table }) => `${source} ${table}`)));
  // An ordinary word in small letters is too often a value by chance.
  const named = mentionedValues(text, work.openings).filter(
    ({ source, table, value }) => read.has(`${source} ${table}`) && text.indexOf(value) > 0 && !/^[a-z ]+$/.test(value),
  );
  const isUsed = (value: string): boolean =>
    sql.toLowerCase().includes(value.toLowerCase()) ||
    keptTermsOf(value).some((term) => written.includes(term)) ||
    work.periods.some(({ phrase }) => phrase.includes(value)) ||
    results.some(({ rows }) => rows.some((cells) => cells.includes(value)));
  return [...new Set(named.map(({ value }) => value))].filter((value) => !isUsed(value));
}

/** Chinese names of columns that the question lists, as in 考生人数和录取人数, and that no query read. */
export function unreadOfAList(work: Work, results: AnswerResult[]): string[] {
  const read = wordsRead({ work, results }).join(" ");
  const names = new Set(work.shown.flatMap((place) => wordsOfTable(work, place).columns));
  const isListed = (name: string): boolean =>
    /^\p{Script=Han}{4,}$/u.test(name) && new RegExp(`[和与、]${name}|${name}[和与、]`).test(work.text);
  return [...names].filter((name) => isListed(name) && !read.includes(name));
}

/** The names, synonyms and descriptions of the tables and columns that the queries read. */
export function wordsRead({ work, results }: Pick<Task, "work" | "results">): string[] {
  return results.flatMap(({ source, reads }) =>
    reads.flatMap(({ table, columns }) => Object.values(wordsOfTable(work, { source, table }, columns)).flat()),
  );
}

/** A column of several words that the question spells out: "highest point" is not `highest_elevation`. */
function unusedPhrases(task: Task, sql: string): string[] {
  if (/select\s+(?:\w+\.)?\*/i.test(sql)) return [];
  const isPhrase = (name: string): boolean =>
    /^[a-z]+(?:_[a-z]+)+$/.test(name) && !/_(?:id|name|count|total|amount)$/.test(name);
  const isNamed = (name: string): boolean => task.text.toLowerCase().includes(` ${name.replaceAll("_", " ")}`);
  return columnsOfTablesRead(task).filter(
    (name) => isPhrase(name) && isNamed(name) && !sql.toLowerCase().includes(name),
  );
}

function columnsOfTablesRead({ work, results }: Task): string[] {
  return results.flatMap(({ source, reads }) => reads.flatMap(({ table }) => namesOf(work, { source, table }).columns));
}

/** Without synonyms: one such as "revenue" or "joined" fits other columns than the one that has it. */
function namesOf(work: Work, { source, table: key }: Place): { table: string; columns: string[] } {
  const table = openingNamed(work, source)?.grant.tables.get(key)?.table;
  return { table: table?.name ?? "", columns: table?.columns.map(({ name }) => name) ?? [] };
}
