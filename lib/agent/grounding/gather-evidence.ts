import type { Column } from "@/lib/sources/catalog";
import { notesOn } from "../prompts/describe-table";
import { add } from "../recall/calendar";
import type { AnswerResult } from "../turn";
import { openingNamed, type Work } from "../work";
import type { Evidence, Exhibit } from "./evidence";
import { unitInComment } from "./units";

/** The evidence at hand. A turn that found nothing of its own may speak of the results of the turn before. */
export function evidenceOf(work: Work, own: AnswerResult[] = work.results): Evidence {
  const { history } = work.question;
  const calculations = work.replies.filter(({ tool }) => tool === "calculate");
  const isEarlier = own.length + work.passages.length === 0 && work.replies.length === calculations.length;
  const results = isEarlier ? (history.at(-1)?.outcome.results ?? []) : own;
  return {
    exhibits: results.map((result) => exhibitOf(work, result)),
    isEarlier,
    calculations,
    texts: work.replies.flatMap(({ text, links = [] }) => (text ? [text, ...links.map(({ url }) => url)] : [])),
    dates: [work.today, ...work.periods.flatMap(({ from, until }) => [from, add(until, -1, "day")])],
    background: [...catalogTexts(work), ...work.loaded.map((skill) => skill.instructions)],
    shown: work.shown.flatMap(({ table, values }) => [bareName(table), ...values]),
    questions: [work.text, ...history.slice(-2).map((turn) => turn.question)],
    calls: [...work.replies.map(({ input }) => input), ...work.periods.map(({ phrase }) => phrase)],
  };
}

export function exhibitOf(work: Work, result: AnswerResult): Exhibit {
  const { source } = result;
  const columns = result.columns.map(({ name }, place) => {
    const origin = result.outputs[place]?.origin;
    if (!origin) return { name, stored: [] };
    const comment = columnsOf(work, source, origin.table).find((column) => column.name === origin.column)?.comment;
    const notes = notesOn(work, { source, ...origin }).flatMap((table) => table.columns[origin.column] ?? []);
    const unit = notes.find((note) => note.unit)?.unit ?? unitInComment(comment);
    return { name, unit, stored: [origin.column, ...titleIn(comment), ...notes.flatMap((note) => note.synonyms)] };
  });
  const tables = result.reads.map(({ table }) => [
    bareName(table),
    ...titleIn(openingNamed(work, source)?.grant.tables.get(table)?.table.comment),
    ...notesOn(work, { source, table }).flatMap((note) => note.synonyms),
  ]);
  return { result, columns, tables };
}

/** A comment's first words, if they are short enough to be a name. */
function titleIn(comment = ""): string[] {
  const [title = ""] = comment.split(/[，,（(；;。.:：]/);
  return /^(\p{Script=Han}{2,10}|[a-z]+( [a-z]+){0,2})$/iu.test(title.trim()) ? [title.trim()] : [];
}

function bareName(table: string): string {
  return table.slice(table.indexOf(".") + 1);
}

function catalogTexts(work: Work): string[] {
  const tables = new Map(work.shown.map((place) => [`${place.source} ${place.table}`, place]));
  return [...tables.values()].map(({ source, table }) => {
    const comment = openingNamed(work, source)?.grant.tables.get(table)?.table.comment;
    return [table, comment, ...columnsOf(work, source, table).flatMap((c) => [c.name, c.type, c.comment])].join("; ");
  });
}

function columnsOf(work: Work, source: string, table: string): Column[] {
  return openingNamed(work, source)?.grant.tables.get(table)?.table.columns ?? [];
}
