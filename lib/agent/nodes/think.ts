import { randomBytes } from "node:crypto";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { config } from "@/lib/config";
import type { ChatReply } from "@/lib/models/chat";
import type { ToolCall } from "@/lib/models/read-reply";
import { webSearchName } from "@/lib/tools/tool-name";
import { askModel } from "../ask-model";
import { escapeMarkdown } from "../grounding/plain-statement";
import { isAboutTheSchema, readProse } from "../grounding/read-prose";
import { sentencesOf } from "../grounding/sentences";
import { reminderOf } from "../prompts/instructions";
import { promptOf } from "../prompts/opening";
import { isCalledFor } from "../recall/choose-specialists";
import { tablesOf } from "../recall/choose-tables";
import { isFruitful } from "../reports";
import { declineOffSubject } from "../review";
import type { Ending, Task } from "../task";
import { runSql } from "../tools/run-sql";
import { findPassages } from "../tools/search-documents";
import { offeredToModel } from "../tools/toolbox";
import { wordsIn } from "../words";
import type { Place } from "../work";
import { writtenQuestion } from "../written-question";
import { writtenSql } from "../written-sql";
import { gaveUp } from "./act";

/** One model call: it leaves the task with calls to make, with an ending, or with a reminder to think again. */
export async function think(task: Task): Promise<void> {
  const { work, specialist } = task;
  const words = wordsIn(work.language);
  if (task.steps++ >= config().maxSteps) {
    const missing = task.failures.at(-1) ?? task.text;
    task.ending = { kind: "stopped", text: `${words.outOfSteps} ${words.stillMissing(escapeMarkdown(missing))}` };
    return;
  }
  if (specialist === "documents" && task.steps === 1) {
    await findPassages(work, [task.text, work.question.history.at(-1)?.question].join(" ").trim());
  }
  const tools = task.hasTools ? offeredToModel(task) : [];
  const briefing = { ...task, reader: specialist, tools };
  const reply = await askModel(work, { purpose: specialist, tools, prompt: (tokens) => promptOf(briefing, tokens) });
  if (reply.toolCalls.length > 0) {
    task.exchange.push(reply.message);
    task.calls = reply.toolCalls;
    task.hasTools = true;
  } else {
    actOnText(task, reply);
  }
}

/** Puts calls that the model did not make as tool calls into the exchange as if it had. */
export function queueCalls(task: Task, calls: Pick<ToolCall, "name" | "args">[], reply?: ChatReply): void {
  task.calls = calls.map((call) => ({ ...call, id: randomBytes(5).toString("hex").slice(1) }));
  const tool_calls = task.calls.map((call) => ({ ...call, args: call.args ?? {} }));
  task.exchange.push(new AIMessage({ content: "", tool_calls, additional_kwargs: reply?.message.additional_kwargs }));
}

function actOnText(task: Task, reply: ChatReply): void {
  const inWords = { queries: [], prose: reply.text, isUnended: false };
  const { queries, prose, isUnended } = task.specialist === "sql" ? writtenSql(reply.text) : inWords;
  // An answer may quote the query that it rests on.
  const fresh = queries.filter((sql) => !task.results.some((result) => isSameSql(result.sql, sql)));
  if (fresh.length > 0 && reply.cutOff && isUnended) {
    // What is left of a query that was cut off may well run, without its last conditions.
    const { language } = task.work;
    task.ending = declineOffSubject("", task, true) ?? gaveUp(wordsIn(language).queryCutOff, task);
  } else if (fresh.length > 0) {
    queueCalls(
      task,
      fresh.map((sql) => ({ name: runSql.name, args: { sql } })),
      reply,
    );
  } else if (/<\/?tool_response\b/.test(prose)) {
    // A model that plays the tool's part has lost the thread, so it has not vouched for any result either.
    const failure = task.failures.at(-1);
    task.ending = failure ? gaveUp(failure, task) : { kind: "failed", text: wordsIn(task.work.language).noAnswer };
  } else if (task.heldBack && task.results.length === 0) {
    // It answered the warning in words, which is to keep the query.
    queueCalls(task, [task.heldBack], reply);
    task.heldBack = undefined;
  } else if (!task.hasTools && task.steps === 1 && isRefusal(prose, task) && hasMoreToShow(task)) {
    // What it lacks may be in a table or a skill that recall missed, so it is asked again with the means to look.
    task.hasTools = true;
    task.hasRefused = true;
  } else {
    // The last sentence of a reply that was cut off may end in the middle of a figure.
    task.ending = endingOfProse(task, reply.cutOff ? sentencesOf(prose).slice(0, -1).join("") : prose);
    if (task.ending) return;
    // A small model makes up the search's results however often it is reminded, and the question will do as a query.
    if (wantsWebSearch(task)) queueCalls(task, [{ name: webSearchName, args: { query: task.text } }]);
    else task.exchange.push(reply.message, new HumanMessage(reminderOf(task)));
  }
}

function wantsWebSearch({ specialist, recalled, text }: Task): boolean {
  return (
    specialist === "tools" && recalled.tools.some((tool) => tool.name === webSearchName && isCalledFor(tool, text))
  );
}

function endingOfProse(task: Task, text: string): Ending | undefined {
  const { work, specialist, failures } = task;
  const words = wordsIn(work.language);
  if (task.results.length > 0 || (specialist !== "sql" && work.replies.length > 0)) return { kind: "prose", text };
  // A model that first guessed, and then would not write the query, is not to be believed about why.
  if (task.wasReminded && failures.length === 0) return { kind: "failed", text: words.noAnswer };
  const asked = isAboutTheSchema(work) ? undefined : writtenQuestion(text);
  if (asked) return { kind: "clarify", ...asked };
  // In a comparison, the document analyst may well add that its passages lack the figures.
  const hasOneHalf = specialist === "documents" && task.recalled.needsBoth;
  const reading = readProse(hasOneHalf ? (sentencesOf(text)[0] ?? "") : text, work);
  if (reading === "question") return { kind: "clarify", text };
  if (reading === "refusal") return { kind: "declined", text };
  if (specialist === "documents") {
    const ending = { kind: "prose", text } as const;
    // Words that rest on no passage are a guess.
    return isFruitful({ ...task, ending }) ? ending : { kind: "declined", text: "" };
  }
  // A model may first try the system's own tables, and then describe the schema from its prompt.
  const describes = reading === "answer" && isAboutTheSchema(work) && !failures.includes(words.readOnly);
  if (failures.length > 0 && !describes) return gaveUp(failures.at(-1) ?? "", task);
  const isOfItsTools = specialist === "tools" && /\btools?\b|工具/i.test(task.text);
  if (reading === "answer" || isOfItsTools) return { kind: "prose", text };
  // Pressed a third time, a model that has refused and then guessed makes up a query.
  if (task.hasRefused && !task.recalled.focus && task.exchange.length === 0) return { kind: "declined", text: "" };
  task.wasReminded = true;
  return specialist === "sql" ? declineOffSubject("", task) : undefined;
}

function isRefusal(text: string, { work }: Task): boolean {
  return readProse(text, work) === "refusal" && !writtenQuestion(text);
}

/** Asked twice about the same tables, a small model gives in and answers another question. */
function hasMoreToShow({ work }: Task): boolean {
  const isShown = ({ source, table }: Place): boolean =>
    work.shown.some((shown) => shown.source === source && shown.table === table);
  const hasUnseenSkill = work.skills.some((skill) => !work.loaded.includes(skill));
  return hasUnseenSkill || !work.openings.flatMap(tablesOf).every(isShown);
}

function isSameSql(a: string, b: string): boolean {
  const squeezed = (sql: string): string =>
    sql
      .replace(/[\s;]+/g, " ")
      .trim()
      .toLowerCase();
  return squeezed(a) === squeezed(b);
}
