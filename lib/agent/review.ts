import { HumanMessage } from "@langchain/core/messages";
import { config } from "@/lib/config";
import type { AppError } from "@/lib/errors";
import { ruleOf } from "@/lib/sandbox/guarded-query";
import { type Doubt, doubtsAbout } from "./doubts";
import { escapeMarkdown } from "./grounding/plain-statement";
import { isOffSubject, lackingThing } from "./lacking";
import { afterResult, noListing, retryOf } from "./prompts/instructions";
import { add } from "./recall/calendar";
import type { Ending, Task } from "./task";
import { wordsIn } from "./words";
import { sharesValues } from "./work";

const remedies: Record<Exclude<Doubt["kind"], "unasked" | "guessed" | "instant" | "misplaced">, string> = {
  order: "sort all the rows with ORDER BY",
  top: "use ORDER BY and LIMIT",
  quotient: "divide one figure by the other",
  mean: "use AVG",
  each: "use GROUP BY",
  count: "use COUNT",
  total: "give one figure, with SUM or COUNT and no GROUP BY",
  subtotals: "give one row for each, with SUM and GROUP BY",
  period: "add a WHERE for it",
  name: "use it",
  value: "use it",
};

/** These would tell the model what a table holds, or how many rows came back. */
const toldByValues: Doubt["kind"][] = ["top", "total", "subtotals", "value", "unasked", "instant", "misplaced"];
const mostRowsInASentence = 5;

/** After a round of calls: holds the results against the question, and tells the model what to do next. */
export function review(task: Task, hasNewResult: boolean): void {
  const maySeeValues = task.results.every(({ source }) => sharesValues(task.work, source));
  const doubts = hasNewResult ? doubtsOf(task).filter(({ kind }) => maySeeValues || !toldByValues.includes(kind)) : [];
  const isOpen = !task.ending || task.ending.kind === "evidence";
  const mayTryAgain = isOpen && task.doubted.length === 0 && task.work.question.mode !== "chain";
  if (doubts.length > 0 && mayTryAgain) {
    task.exchange.push(new HumanMessage([...doubts.map(pointOf), retryOf(task.text)].join("\n")));
    task.doubted = [...task.results];
    task.ending = undefined;
  } else if (!task.ending && !task.hasTools) {
    task.exchange.push(new HumanMessage(hasNewResult ? nextAfter(task) : retryOf(task.text)));
  }
}

/** After the asker has confirmed a further query, the task goes on with the earlier results and the doubts about them. */
export function withEarlierResults(task: Task): Task {
  const results = [...task.work.results];
  return { ...task, results, doubted: doubtsOf({ ...task, results }).length > 0 ? [...results] : [] };
}

/** The task's ending, unless it would give as the answer a result that leaves out part of the question. */
export function withheldIfDoubted(task: Task): Ending | undefined {
  const { ending, work } = task;
  if (!ending || !["prose", "evidence", "stopped"].includes(ending.kind)) return ending;
  dropSuperseded(task);
  const words = wordsIn(work.language);
  const [doubt] = doubtsOf(task);
  if (!doubt) return ending;
  const { guessed, unasked, misplaced, doubted } = words;
  const own: Partial<Record<Doubt["kind"], typeof doubted>> = { guessed, instant: guessed, unasked, misplaced };
  return { kind: "failed", text: (own[doubt.kind] ?? doubted)(words.quoted(escapeMarkdown(doubt.asked))) };
}

/** A query that makes up a table or a column shows that the data lacks it, and a repair would only use another. */
export function declineOfLacking(error: AppError, sql: string, task: Task): Ending | undefined {
  const rule = ruleOf(error) ?? "";
  if (!/^(syntax|unknown-table|unknown-column)$/.test(rule) || task.results.length > 0) return undefined;
  // "The last report" is in the documents, so a table that is named after it is only a slip.
  if (task.recalled.needsBoth) return undefined;
  const offSubject = declineOffSubject(sql, task, true);
  if (offSubject || rule === "syntax" || !isJudged()) return offSubject;
  const words = wordsIn(task.work.language);
  const thing = lackingThing(/"(.+?)"/.exec(error.message)?.[1] ?? "", task);
  return thing ? { kind: "declined", text: words.noSuchData(words.quoted(escapeMarkdown(thing))) } : undefined;
}

export function declineOffSubject(sql: string, task: Task, isRefused = false): Ending | undefined {
  const isOff = isJudged() && task.results.length === 0 && isOffSubject(task, sql, isRefused);
  return isOff ? { kind: "declined", text: wordsIn(task.work.language).offSubject } : undefined;
}

function nextAfter({ results }: Task): string {
  return results.some(({ rows }) => rows.length > mostRowsInASentence) ? `${afterResult} ${noListing}` : afterResult;
}

function pointOf({ kind, asked, column }: Doubt): string {
  if (kind === "misplaced")
    return `'${asked}' is not a key. It is stored in ${column}: JOIN that table, and test it there.`;
  if (kind === "instant") {
    const day = asked.slice(0, 10);
    return `The time in '${asked}' is a guess: take the whole day, >= '${day}' AND < '${add(day, 1, "day")}'.`;
  }
  if (column) return `The question says "${asked}", and each row has its own ${column}: use SUM(${column}).`;
  if (kind === "guessed") return `The key ${asked} is a guess: JOIN the table that has what the question names.`;
  return kind === "unasked"
    ? `The question does not ask for '${asked}': leave that condition out.`
    : `The question says "${asked}": ${remedies[kind]}.`;
}

function isJudged(): boolean {
  return config().without !== "doubts";
}

function doubtsOf(task: Task): Doubt[] {
  return isJudged() ? doubtsAbout(task) : [];
}

/** A doubted result is only a wrong turn if the later ones leave no doubt by themselves. */
function dropSuperseded(task: Task): void {
  const later = task.results.filter((result) => !task.doubted.includes(result));
  if (task.doubted.length === 0 || later.length === 0 || doubtsOf({ ...task, results: later }).length > 0) return;
  task.results = later;
  task.work.results = task.work.results.filter((result) => !task.doubted.includes(result));
}
