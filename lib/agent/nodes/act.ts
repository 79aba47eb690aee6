import { ToolMessage } from "@langchain/core/messages";
import { z } from "zod";
import { AppError, type ErrorCode, isAppError } from "@/lib/errors";
import type { ToolCall } from "@/lib/models/read-reply";
import { ruleOf } from "@/lib/sandbox/guarded-query";
import { reasonOf } from "../failure-reason";
import { escapeMarkdown } from "../grounding/plain-statement";
import { declineOfLacking, review } from "../review";
import type { Ending, Task } from "../task";
import type { ToolReply } from "../tools/agent-tool";
import { runSql } from "../tools/run-sql";
import { toolboxOf } from "../tools/toolbox";
import { wordsIn } from "../words";

const mostCalls = 6;
const mostFailures = 3;
// Nothing that the model could write would help with these.
const beyondRepair: ErrorCode[] = ["cancelled", "rate_limited"];

/** Makes the model's calls side by side, and gives it their replies. */
export async function act(task: Task): Promise<void> {
  const { calls, work } = task;
  const allowed = calls.slice(0, mostCalls);
  const [, ...laterQueries] = [...task.results, ...allowed.filter((call) => call.name === runSql.name)];
  const barred = work.question.mode === "chain" ? laterQueries : [];
  const held = task.heldBack;
  const resultsBefore = task.results.length;
  const settled = await Promise.allSettled(
    calls.map(async (call): Promise<ToolReply> => {
      if (barred.includes(call))
        return { text: "", ending: { kind: "stopped", text: wordsIn(work.language).oneQueryOnly } };
      return allowed.includes(call) ? attempt(call, task) : { text: `Not made: at most ${mostCalls} calls a reply.` };
    }),
  );
  const replies = settled.map((one) => {
    if (one.status === "rejected") throw one.reason;
    return one.value;
  });
  if (task.heldBack === held) task.heldBack = undefined;
  task.exchange.push(
    ...calls.map(({ id }, place) => new ToolMessage({ tool_call_id: id, content: replies[place]?.text ?? "" })),
  );
  task.calls = [];
  task.isConfirmed = false;
  task.ending = endingOf(replies, task);
  if (task.specialist === "sql") review(task, task.results.length > resultsBefore);
}

async function attempt(call: ToolCall, task: Task): Promise<ToolReply> {
  const signature = JSON.stringify([call.name, call.args]).replace(/(\s|\\n)+/g, " ");
  const earlierFailure = task.attempts.get(signature);
  if (task.attempts.has(signature)) {
    const ending = earlierFailure === undefined ? repeatedSuccess(task) : gaveUp(earlierFailure, task);
    return { text: "You have made this call already.", ending };
  }
  const held = task.heldBack;
  try {
    task.attempts.set(signature, undefined);
    return await run(call, task);
  } catch (error) {
    if (!isAppError(error) || beyondRepair.includes(error.code)) throw error;
    if (error.code === "unavailable" && call.name === runSql.name) throw error;
    const text = [error.message, error.hint].join(" ").trim();
    if (task.heldBack !== held && task.warned.has(ruleOf(error) ?? "")) {
      task.attempts.delete(signature);
      return { text: `Not run yet. ${text} Fix the query, or send it again unchanged if it is right as it is.` };
    }
    const lacking = declineOfLacking(error, `${call.args?.sql}`, task);
    if (lacking) return { text: `Error: ${text}`, ending: lacking };
    const isWrite =
      ruleOf(error) === "not-a-select" && !/^\W*(show|desc|describe|explain)\b/i.test(`${call.args?.sql}`);
    const reason = isWrite ? wordsIn(task.work.language).readOnly : reasonOf(error, task.work.language);
    task.attempts.set(signature, reason);
    task.failures.push(reason);
    return { text: `Error: ${text}`, ending: task.failures.length >= mostFailures ? gaveUp(reason, task) : undefined };
  }
}

function run({ name, args }: ToolCall, task: Task): Promise<ToolReply> {
  const toolbox = toolboxOf(task);
  const tool = toolbox.find((candidate) => candidate.name === name);
  const choice = `The tools are: ${toolbox.map((one) => one.name).join(", ")}.`;
  if (!tool) throw new AppError("invalid", `There is no tool named "${name}".`, choice);
  if (!args) throw new AppError("invalid", `The arguments of ${name} were not valid JSON.`, choice);
  // Models say "not given" with null and the empty string.
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null && value !== ""));
  const input = tool.schema.safeParse(tool.mend?.(given, task) ?? given);
  if (!input.success) throw new AppError("invalid", `Wrong arguments for ${name}: ${z.prettifyError(input.error)}`);
  return tool.run(input.data, task);
}

function endingOf(replies: ToolReply[], task: Task): Ending | undefined {
  const pending = replies.flatMap((reply) => reply.pending ?? []);
  if (pending.length > 0) return { kind: "confirm", pending };
  const endings = replies.flatMap((reply) => reply.ending ?? []);
  const ending = endings.find(({ kind }) => kind !== "evidence") ?? endings[0];
  // One call that ends with its evidence must not hide another that failed beside it.
  const isPartial = ending?.kind === "evidence" && replies.some(({ text }) => /^(Error:|Not run yet)/.test(text));
  return isPartial && task.failures.length < mostFailures ? undefined : ending;
}

/** A model that repeats a query that worked has nothing more to say. Any other repeat is passed over. */
function repeatedSuccess(task: Task): Ending | undefined {
  return task.results.length > 0 || task.work.replies.length > 0 ? { kind: "evidence" } : undefined;
}

export function gaveUp(reason: string, { work }: Task): Ending {
  const words = wordsIn(work.language);
  if (reason === words.readOnly) return { kind: "declined", text: reason, isOwnWords: true };
  return { kind: "stopped", text: words.gaveUp(escapeMarkdown(reason)) };
}
