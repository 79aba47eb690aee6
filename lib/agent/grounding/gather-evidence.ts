import type { Column } from "@/lib/sources/catalog";
import { notesOn } from "../prompts/describe-table";
import { add } from "../recall/calendar";
import type { AnswerResult } from "../turn";
import { openingNamed, type Work } from "../work";
import type { Evidence, Exhibit } from "./evidence";
import { unitInComment } from "./units";

/** The evidence at hand. A turn with no result of its own may speak of the results of the turn before. */
export function evidenceOf(work: Work, own: AnswerResult[] = work.results): Evidence {
  const { history } = work.question;
  const results = own.length > 0 || work.passages.length > 0 ? own : (history.at(-1)?.outcome.results ?? []);
  return {
    exhibits: results.map((result) => exhibitOf(work, result)),
    texts: work.replies.flatMap(({ text, links = [] }) => (text ? [text, ...links.map(({ url }) => url)] : [])),
    dates: [work.today, ...work.periods.flatMap(({ from, until }) => [from, add(until, -1, "day")])],
    background: [...catalogTexts(work), ...work.loaded.map((skill) => skill.instructions)],
    questions: [work.text, ...history.slice(-2).map((turn) => turn.question)],
    calls: [
      ...results.map(({ sql }) => sql),
      ...work.replies.map(({ input }) => input),
      ...work.periods.map((p) => p.phrase),
    ],
  };
}

export function exhibitOf(work: Work, result: AnswerResult): Exhibit {
  const columns = result.columns.map(({ name }, place) => {
    const origin = result.outputs[place]?.origin;
    if (!origin) return { names: [name] };
    const stored = columnsOf(work, result.source, origin.table).find((column) => column.name === origin.column);
    const notes = notesOn(work, { ...result, ...origin }).flatMap((table) => table.columns[origin.column] ?? []);
    const unit = notes.find((note) => note.unit)?.unit ?? unitInComment(stored?.comment);
    // The mean of a column is not called what the column is.
    const [described] = stored?.comment?.split(/[，,（(；;。]/) ?? [];
    const others = name === origin.column ? [described, ...notes.flatMap((note) => note.synonyms)] : [];
    return { unit, names: [name, ...others.flatMap((other) => other || [])] };
  });
  return { result, columns };
}

function catalogTexts(work: Work): string[] {
  const tables = new Map(work.shown.map((place) => [`${place.source} ${place.table}`, place]));
  const described = [...tables.values()].map(({ source, table }) => {
    const columns = columnsOf(work, source, table);
    const comment = openingNamed(work, source)?.grant.tables.get(table)?.table.comment;
    return [
      table,
      comment,
      `${columns.length} columns 列`,
      ...columns.flatMap((c) => [c.name, c.type, c.comment]),
    ].join("; ");
  });
  return [...described, ...work.openings.map(({ grant }) => `${grant.tables.size} tables`)];
}

function columnsOf(work: Work, source: string, table: string): Column[] {
  return openingNamed(work, source)?.grant.tables.get(table)?.table.columns ?? [];
}
