import type { AnswerResult } from "../turn";

/** A result, with what the catalog and the loaded skills say of each of its columns. */
export type Exhibit = { result: AnswerResult; columns: { unit?: string; names: string[] }[] };

/** All that an answer's figures may come from. */
export type Evidence = {
  exhibits: Exhibit[];
  /** Tools' replies and the passages that the sentence cites. Any figure in them may be stated. */
  texts: string[];
  /** Today and the periods that were resolved from it, in ISO 8601. */
  dates: string[];
  /** The catalog's comments and the loaded skills. Beside a result, their figures may only be restated. */
  background: string[];
  /** This question and the earlier ones. Their figures may only be restated. */
  questions: string[];
  /** The queries and tool calls as they were made, which show what was used as a condition. */
  calls: string[];
};

/** Whether a column's name shows that its numbers are labels rather than amounts. */
export function labelsRows(name = ""): boolean {
  return /(^|_)(id|year|month|code|no)$/i.test(name);
}

/** An aggregate over no rows is one row of NULLs. */
export function isEmpty({ rows }: Pick<AnswerResult, "rows">): boolean {
  return rows.length === 0 || (rows.length === 1 && (rows[0] ?? []).every((cell) => cell === null));
}
