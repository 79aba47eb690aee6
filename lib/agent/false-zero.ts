import { knownProfile } from "@/lib/sandbox/stored-values";
import { unaskedTexts } from "./lacking";
import type { MentionedValue } from "./recall/mentioned-values";
import type { Task } from "./task";
import type { AnswerResult } from "./turn";
import { openingNamed } from "./work";

const keyTest = /(\w*id)["`]?\s*=\s*'([^']+)'/gi;
const instantTest = /(?<![<>!])=\s*(?:timestamp\s*)?'(\d{4}-\d\d-\d\d[ T]\d\d:[\d:.]+)'/gi;
const namesATime = /\d[:h]\d\d|\d ?[ap]\.?m\b|\b(?:at \d+|noon|midday|midnight|o'clock|of.day)\b|[点时午]/i;

/** A text that neither the question nor any row has turns the result into a false zero. */
export function madeUpTexts(task: Task): string[] {
  const result = fruitlessResult(task);
  // A Chinese question's values are mostly translated.
  if (!result || task.work.language !== "en") return [];
  return unaskedTexts(task, result.sql).filter((text) => isAbsent(text, result));
}

/** So does a time of day that the question does not give. */
export function madeUpInstants(task: Task): string[] {
  const { text, question } = task.work;
  const sql = namesATime.test(text) || question.history.length > 0 ? "" : (fruitlessResult(task)?.sql ?? "");
  return [...sql.matchAll(instantTest)].map(([, instant = ""]) => instant);
}

/** And so does a name that is sought among keys, while another column holds it. */
export function misplacedValues(task: Task): { asked: string; column: string }[] {
  const result = fruitlessResult(task);
  const opening = result && openingNamed(task.work, result.source);
  if (!opening) return [];
  return [...result.sql.matchAll(keyTest)].flatMap(([, key = "", asked = ""]) => {
    const keys = result.reads.flatMap(
      ({ table }) => knownProfile(opening, table)?.get(key.toLowerCase())?.values ?? [],
    );
    // A column that shares a value with the keys is what they point to, and then this one just has no row.
    const isApart = ({ table, column }: MentionedValue): boolean => {
      const stored = knownProfile(opening, table)?.get(column);
      return stored?.complete === true && !stored.values.some((value) => keys.includes(value));
    };
    const holders = task.recalled.values.filter(({ source, value }) => source === result.source && value === asked);
    const [holder] = keys.length > 0 && holders.every(isApart) ? holders : [];
    return holder && isAbsent(asked, result) ? { asked, column: `${holder.table}.${holder.column}` } : [];
  });
}

/** The last result, if it has no rows, or a column of nothing but zeros and NULLs. */
function fruitlessResult({ results }: Task): AnswerResult | undefined {
  const result = results.at(-1);
  const rows = result?.rows ?? [];
  const isSomething = (cell: string | null | undefined): boolean => Boolean(cell) && Number(cell) !== 0;
  const hasFound = rows[0]?.every((_, column) => rows.some((cells) => isSomething(cells[column])));
  return hasFound ? undefined : result;
}

function isAbsent(text: string, { findings }: AnswerResult): boolean {
  return findings.some(
    ({ rule, message }) => rule === "literal-mismatch" && message.split(". The nearest")[0]?.includes(`'${text}'`),
  );
}
