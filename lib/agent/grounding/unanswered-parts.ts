import { isFigure, keptTermsOf, termsOf } from "@/lib/search/terms";
import { documentWordsIn } from "../recall/document-words";
import type { AnswerResult } from "../turn";
import { unreadOfAList } from "../unused";
import { openingNamed, type Work } from "../work";
import { exhibitOf } from "./gather-evidence";
import { aggregateNamed, wordsFor, wordsOf } from "./glossary";

const between = /[?？;；,，、\n]|。|\.(?:\s|$)|\b(?:and|also|as well as|plus)\b|以及|还有|并且|另外|和/i;
const asksByItself = /\b(?:how|what|which|who|when|where|why|list|show|give|name)\b|多少|什么|哪|几|谁|怎|列出/i;
const saysNothingOfTheSubject = new Set(termsOf("total number count value one 分别 有 共"));

/** The parts of a question that its results do not reach. `admitted` is what the model says that it left out. */
export function unansweredParts(work: Work, results: AnswerResult[], admitted = ""): string[] {
  const parts = partsOf(work.text);
  const unread = unreadOfAList(work, results);
  const exhibits = results.map((result) => exhibitOf(work, result));
  const names = exhibits.flatMap(({ result, columns, tables }) => [
    result.sql,
    ...columns.flatMap(({ stored }) => stored),
    ...tables.flat(),
  ]);
  const cells = results.flatMap(({ rows }) => rows.slice(0, 20).flatMap((row) => row.flatMap((cell) => cell ?? [])));
  const used = new Set(
    [...wordsFor(names), ...cells.map((cell) => cell.slice(0, 100))].flatMap((text) => termsOf(text)),
  );
  const inCatalog = new Set(wordsFor(shownNames(work)).flatMap(keptTermsOf));
  const subjectOf = (part: string): string[] =>
    termsOf(part).filter((term) => !isFigure(term) && !saysNothingOfTheSubject.has(term));
  const isReached = (part: string): boolean => subjectOf(part).some((term) => used.has(term));

  const isLeft = (part: string): boolean => {
    if (documentWordsIn(part).some((word) => !isReached(word))) return true;
    if (parts.length < 2) return false;
    if (lacksAggregate(part, results) || unread.some((name) => part.includes(name))) return true;
    const subject = subjectOf(part);
    if (subject.some((term) => inCatalog.has(term) && !used.has(term))) return true;
    return asksByItself.test(part) && subject.length > 0 && !isReached(part) && parts.some(isReached);
  };
  const left = parts.filter(isLeft);
  const confessed = parts.filter((part) => subjectOf(part).some((term) => termsOf(admitted).includes(term)));
  return left.length > 0 ? left : confessed;
}

export function partsOf(question: string): string[] {
  return question.split(between).flatMap((part) => part.trim() || []);
}

/** A mean can only come from a query that takes one, and so can an extreme, unless all the rows are there to see. */
function lacksAggregate(part: string, results: AnswerResult[]): boolean {
  const sql = results.map((result) => result.sql).join(" ");
  const hasRows = results.some(({ rows }) => rows.length > 1);
  return wordsOf(part).some((word) => {
    const aggregate = aggregateNamed(word);
    if (aggregate === "avg") return !/avg\s*\(|\//i.test(sql);
    if (aggregate === "max") return !hasRows && !/max\s*\(|\bdesc\b/i.test(sql);
    return aggregate === "min" && !hasRows && !/min\s*\(|order by(?![^,]*\bdesc\b)/i.test(sql);
  });
}

function shownNames(work: Work): string[] {
  return work.shown.flatMap(({ source, table }) => {
    const granted = openingNamed(work, source)?.grant.tables.get(table)?.table;
    return granted
      ? [granted.name, ...granted.columns.map(({ name }) => name).filter((name) => /^[a-z]+$/i.test(name))]
      : [];
  });
}
