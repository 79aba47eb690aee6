import { ToolMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { ChatTool } from "@/lib/models/prompt";
import type { ToolCall } from "@/lib/models/read-reply";
import { askModel } from "../ask-model";
import { promptOf } from "../prompts/opening";
import { offeredTools } from "../recall/choose-specialists";
import { documentWordsIn } from "../recall/document-words";
import { isFruitful, joinedEnding, reportOf } from "../reports";
import { withEarlierResults } from "../review";
import type { Errand, State, Update } from "../state";
import { type Ending, type Specialist, startTask, type Task } from "../task";
import { runSql } from "../tools/run-sql";
import { queueCalls } from "./think";

const handover = z.object({ question: z.string().min(1), more: z.boolean().nullish() });
const titles: Record<Specialist, string> = { sql: "sql_analyst", documents: "document_analyst", tools: "tool_user" };
const mostTasks = 6;

/** Hands the question out, hears the reports, and ends when it has an answer. It calls a model only to choose. */
export async function supervisor(state: State): Promise<Update> {
  const { work, recalled, errands, finished } = state;
  const [likeliest = "sql", another] = recalled.specialists;
  if (errands.length === 0) {
    if (work.question.confirmed) return { errands: [{ task: resumed(state), isLast: true }] };
    const completed = completedByChoice(state);
    if (completed) return { errands: [completed] };
    const isChain = work.question.mode === "chain" && recalled.available.includes("sql");
    if (isChain || !another) return { errands: [direct(state, isChain ? "sql" : likeliest)] };
    const update = await consult(state);
    return update.errands?.length
      ? update
      : { errands: (recalled.needsBoth ? recalled.specialists : [likeliest]).map((one) => direct(state, one)) };
  }

  const tasks = errands.map(({ task }) => task);
  // A result that its own analyst did not vouch for must not become part of a joined answer.
  const withheld = tasks.find(({ ending, results }) => ending?.kind === "failed" && results.length > 0);
  if (withheld) return { finished: tasks, ending: withheld.ending };
  const all = [...finished, ...tasks];
  const done = { finished: tasks, ending: withLack(joinedEnding(all), state, all) };
  if (done.ending.kind === "confirm" || done.ending.kind === "clarify" || all.length >= mostTasks) return done;
  const [only] = all;
  // Findings are not kept while the asker confirms, so the documents' part of a split question is taken up again.
  const hadReadDocuments =
    work.question.confirmed?.basis.collections.length && recalled.specialists.includes("documents");
  if (hadReadDocuments && all.length === 1) return { finished: tasks, errands: [direct(state, "documents")] };
  const unasked = needed(state).find((specialist) => !all.some((task) => task.specialist === specialist));
  if (unasked && errands.every(({ isLast }) => isLast)) return { finished: tasks, errands: [direct(state, unasked)] };
  if (only && all.length === 1 && errands[0]?.isLast && isFruitful(only)) return done;
  if (errands.some(({ callId }) => !callId)) {
    const next = reroute(state, all);
    return next ? { finished: tasks, errands: [direct(state, next)] } : done;
  }

  const reports = errands.map(
    ({ task, callId = "" }) => new ToolMessage({ tool_call_id: callId, content: reportOf(task) }),
  );
  const update = await consult({ ...state, exchange: [...state.exchange, ...reports] });
  const exchange = [...reports, ...(update.exchange ?? [])];
  const isNew = ({ task }: Errand): boolean =>
    !all.some(({ specialist, text }) => specialist === task.specialist && text === task.text);
  if (update.errands?.some(isNew)) return { finished: tasks, errands: update.errands, exchange };
  return { ...done, ending: update.ending && all.some(isFruitful) ? withLack(update.ending, state, all) : done.ending };
}

function needed({ work, recalled }: State): ("sql" | "documents")[] {
  return recalled.needsBoth && work.question.mode !== "chain" ? ["sql", "documents"] : [];
}

/** Half of a comparison must not pass for the whole. */
function withLack(ending: Ending, state: State, tasks: Task[]): Ending {
  const lacks = needed(state).find((one) => !tasks.some((task) => task.specialist === one && isFruitful(task)));
  if (!lacks || (ending.kind !== "prose" && ending.kind !== "evidence")) return ending;
  return { kind: "prose", text: ending.kind === "prose" ? ending.text : "", lacks };
}

/** Asks the model, which either hands out questions or writes the joined answer. */
async function consult(state: State): Promise<Update> {
  const { work, recalled, exchange } = state;
  const tools = recalled.available.map((specialist) => toolFor(specialist, state));
  const briefing = { work, recalled, exchange, tools, reader: "supervisor", text: work.text } as const;
  const reply = await askModel(work, { purpose: "supervisor", tools, prompt: (tokens) => promptOf(briefing, tokens) });
  const errands = reply.toolCalls.flatMap((call) => errandOf(call, state));
  if (errands.length > 0 && errands.length === reply.toolCalls.length && errands.length <= mostTasks) {
    return { errands, exchange: [reply.message] };
  }
  return reply.toolCalls.length === 0 && reply.text ? { ending: { kind: "prose", text: reply.text } } : {};
}

function errandOf({ id, name, args }: ToolCall, { work, recalled }: State): Errand[] {
  const specialist = recalled.available.find((candidate) => titles[candidate] === name);
  const input = handover.safeParse(args).data;
  if (!specialist || !input) return [];
  return [{ task: startTask(work, recalled, specialist, input.question), callId: id, isLast: !input.more }];
}

function toolFor(specialist: Specialist, { work, recalled }: State): ChatTool {
  const tables = recalled.tables.slice(0, 12).map(({ table }) => table.slice(table.indexOf(".") + 1));
  const tools = offeredTools(work, recalled.tools).map(
    ({ name, description }) => `${name} (${description.slice(0, 150)})`,
  );
  const descriptions = {
    sql: `Finds figures and records in the company's databases, in tables such as ${tables.join(", ")}.`,
    documents: "Finds what the company's documents and reports say.",
    tools: `Calls tools: ${tools.join("; ")}.`,
  };
  return { name: titles[specialist], description: descriptions[specialist], schema: handover };
}

function direct({ work, recalled }: State, specialist: Specialist): Errand {
  return { task: startTask(work, recalled, specialist, work.text), isLast: true };
}

/** After a specialist has declined or found nothing: one who has not been asked. A failure is not passed on. */
function reroute({ work, recalled }: State, tried: Task[]): Specialist | undefined {
  const { mode, source, confirmed } = work.question;
  const isSettled = ({ ending, results }: Task): boolean =>
    results.length > 0 || ending?.kind === "stopped" || (ending?.kind === "declined" && ending.isOwnWords === true);
  if (mode === "chain" || confirmed || tried.some(isFruitful) || tried.some(isSettled)) return undefined;
  // Picking a source says where to look, unless the question itself points elsewhere.
  const fallbacks = recalled.available.filter((specialist) => (source ? specialist === "sql" : specialist !== "tools"));
  // No query can tell what a report or the web says, but a weak model would write one all the same.
  const isElsewhere = documentWordsIn(work.text).length > 0 || work.replies.some(({ links }) => links?.length);
  const candidates = [...recalled.specialists, ...fallbacks.filter((one) => one !== "sql" || !isElsewhere)];
  return candidates.find((specialist) => !tried.some((task) => task.specialist === specialist));
}

/** Left to make the call again with the asker's choice, a small model makes up the reply instead. */
function completedByChoice(state: State): Errand | undefined {
  const { text, history } = state.work.question;
  const { unfinished, choices } = history.at(-1)?.outcome ?? {};
  if (!unfinished || !choices?.includes(text)) return undefined;
  const errand = direct(state, "tools");
  queueCalls(errand.task, [{ name: unfinished.tool, args: { ...unfinished.input, [unfinished.lacks]: text } }]);
  return errand;
}

/** The task that makes the confirmed calls as they were stored, and carries on from their replies. */
function resumed({ work, recalled }: State): Task {
  const pending = work.question.confirmed?.pending ?? [];
  const task = pending.some(({ tool }) => tool === runSql.name)
    ? withEarlierResults(startTask(work, recalled, "sql", work.text))
    : startTask(work, recalled, "tools", work.text);
  queueCalls(
    task,
    pending.map(({ tool, input }) => ({ name: tool, args: input })),
  );
  return { ...task, isConfirmed: true };
}
