import { HumanMessage } from "@langchain/core/messages";
import { config } from "@/lib/config";
import type { AppError } from "@/lib/errors";
import { ruleOf } from "@/lib/sandbox/guarded-query";
import { type Doubt, doubtsAbout } from "./doubts";
import { escapeMarkdown } from "./grounding/plain-statement";
import { isOffSubject, lackingThing } from "./lacking";
import { afterResult, retryOf } from "./prompts/instructions";
import type { Ending, Task } from "./task";
import { wordsIn } from "./words";

const remedies: Record<Doubt["kind"], string> = {
  order: "sort all the rows with ORDER BY",
  top: "use ORDER BY and LIMIT",
  quotient: "divide one figure by the other",
  mean: "use AVG",
  each: "use GROUP BY",
  period: "add a WHERE for it",
  unused: "use it",
  unasked: "",
};

/** After a round of calls: holds the results against the question, and tells the model what to do next. */
export function review(task: Task, hasNewResult: boolean): void {
  const doubts = hasNewResult ? doubtsOf(task) : [];
  if (doubts.length > 0 && task.doubted.length === 0 && (!task.ending || task.ending.kind === "evidence")) {
    const points = doubts.map(({ kind, asked }) =>
      kind === "unasked"
        ? `The question does not ask for '${asked}': leave that condition out.`
        : `The question says "${asked}": ${remedies[kind]}.`,
    );
    task.exchange.push(new HumanMessage([...points, retryOf(task.text)].join("\n")));
    task.doubted = [...task.results];
    task.ending = undefined;
  } else if (!task.ending && !task.hasTools) {
    task.exchange.push(new HumanMessage(hasNewResult ? afterResult : retryOf(task.text)));
  }
}

/** The task's ending, unless it would give as the answer a result that leaves out part of the question. */
export function withheldIfDoubted(task: Task): Ending | undefined {
  const { ending, work } = task;
  if (!ending || !["prose", "evidence", "stopped"].includes(ending.kind)) return ending;
  dropSuperseded(task);
  const words = wordsIn(work.language);
  const [doubt] = doubtsOf(task);
  const say = doubt?.kind === "unasked" ? words.unasked : words.doubted;
  return doubt ? { kind: "failed", text: say(words.quoted(escapeMarkdown(doubt.asked))) } : ending;
}

/** A query that makes up a table or a column shows that the data lacks it, and a repair would only use another. */
export function declineOfLacking(error: AppError, sql: string, task: Task): Ending | undefined {
  const rule = ruleOf(error) ?? "";
  if (!/^(syntax|unknown-table|unknown-column)$/.test(rule) || task.results.length > 0) return undefined;
  const words = wordsIn(task.work.language);
  const thing = rule !== "syntax" && isJudged() && lackingThing(/"(.+?)"/.exec(error.message)?.[1] ?? "", task);
  const missing = thing
    ? { kind: "declined" as const, text: words.noSuchData(words.quoted(escapeMarkdown(thing))) }
    : undefined;
  return declineOffSubject(sql, task, true) ?? missing;
}

export function declineOffSubject(sql: string, task: Task, isRefused = false): Ending | undefined {
  const isOff = isJudged() && task.results.length === 0 && isOffSubject(task, sql, isRefused);
  return isOff ? { kind: "declined", text: wordsIn(task.work.language).offSubject } : undefined;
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
