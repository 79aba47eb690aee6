import type { AnswerResult } from "../turn";

/** A result, with what the catalog and the loaded skills say of its tables and columns. */
export type Exhibit = {
  result: Pick<AnswerResult, "source" | "rows" | "truncated" | "sql" | "outputs" | "verified">;
  /** `stored` is what the column that it is made from is called: by the database, its comment and the skills. */
  columns: { name: string; unit?: string; stored: string[] }[];
  /** What each table that it reads is called, in the same way. */
  tables: string[][];
};

/** All that an answer may rest on. */
export type Evidence = {
  exhibits: Exhibit[];
  /** The exhibits are those of the turn before, so they do not answer this question. */
  isEarlier?: boolean;
  /** The question asks of the data too, so a model's word on a passage could be a claim about rows. */
  isOfData?: boolean;
  /** What the calculator was given, and what it gave. */
  calculations: { input: string; text: string }[];
  /** Tools' replies and the passages that the sentence cites. */
  texts: string[];
  /** Today, and then the periods that were resolved from it, in ISO 8601. */
  dates: string[];
  /** The catalog's comments and the loaded skills. */
  background: string[];
  /** The tables and stored values that the model was shown. Only a query that uses one can speak of it. */
  shown: string[];
  /** This question and the earlier ones. Their figures may only be restated. */
  questions: string[];
  /** The tool calls and periods as they were made, which show what was used as a condition. */
  calls: string[];
};

export type Span = { start: number; end: number };

/** Whether a column's name shows that its numbers are labels rather than amounts. */
export function labelsRows(name = ""): boolean {
  return /(^|_)(id|year|month|code|no)$|(年份?|月份?|编号)$/i.test(name);
}

/** An aggregate over no rows is one row of NULLs. */
export function isEmpty({ rows }: Pick<AnswerResult, "rows">): boolean {
  return rows.length === 0 || (rows.length === 1 && (rows[0] ?? []).every((cell) => cell === null));
}
