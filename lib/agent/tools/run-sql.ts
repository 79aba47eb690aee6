import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { z } from "zod";
import { config } from "@/lib/config";
import { AppError, isAppError } from "@/lib/errors";
import { ruleOf } from "@/lib/sandbox/guarded-query";
import type { Review } from "@/lib/sandbox/run-query";
import { countUse } from "@/lib/search/table-use";
import { blank } from "@/lib/skills/examples-for";
import { mend } from "@/lib/sql/mend";
import { validate } from "@/lib/sql/validator/validate";
import { askModel } from "../ask-model";
import { describeSchema } from "../prompts/describe-schema";
import { describeTable } from "../prompts/describe-table";
import { reviewInstructions } from "../prompts/instructions";
import { previewOf } from "../prompts/preview";
import { declineOffSubject } from "../review";
import { type Attempt, runChecked, vetChecked } from "../run-checked";
import type { Task } from "../task";
import type { AnswerResult } from "../turn";
import { openingNamed, sharesValues } from "../work";
import { bareSql } from "../written-sql";
import type { AgentTool } from "./agent-tool";

type Objection = { rule: string; message: string } | undefined;

const schema = z.object({ sql: z.string(), source: z.string().optional() });

// The validator speaks of names alone. The checker and the database quote stored values.
const validatorRules = /^(too-large|syntax|not-a-select|unsupported|unknown-.*|ambiguous-name|function|operator|type)$/;

export const runSql: AgentTool<z.infer<typeof schema>> = {
  name: "run_sql",
  description: "Run one SELECT.",
  schema,
  async run(input, task) {
    const { work } = task;
    const written = task.isConfirmed ? input.sql : bareSql(input.sql);
    const source = await sourceFor(written, input.source, task);
    const grant = openingNamed(work, source)?.grant;
    const sql = grant && !task.isConfirmed && config().without !== "mending" ? await mend(written, grant) : written;
    const offSubject = task.isConfirmed ? undefined : declineOffSubject(sql, task);
    if (offSubject) return { text: "Not run.", ending: offSubject };
    const attempt: Attempt = { source, sql, verified: false };
    if (!task.isConfirmed) attempt.object = (review) => objectionTo(review, attempt, task);
    try {
      if (work.question.actor.role.confirmSql && !task.isConfirmed) {
        await vetChecked(work, attempt);
        return { text: "Waiting for the asker.", pending: { tool: "run_sql", input: { source, sql } } };
      }
      const result = await runChecked(work, attempt);
      task.results.push(result);
      countUse(
        source,
        result.reads.map((read) => read.table),
      );
      if (sharesValues(work, source)) return { text: withUnseenNotes(result, task) };
      return { text: "It ran. The asker sees the result; you may not.", ending: { kind: "evidence" } };
    } catch (error) {
      throw isAppError(error) && !sharesValues(work, source) ? withoutValues(error) : error;
    }
  },
};

/** Of a table outside the focus the model had only the names, so it may have misread a code or a unit. */
function withUnseenNotes(result: AnswerResult, { work, recalled, hasTools }: Task): string {
  const { source, reads } = result;
  const inFocus = (table: string): boolean =>
    hasTools || !recalled.focus || recalled.focus.tables.some((place) => place.table === table);
  const unseen = reads.filter(({ table }) => !inFocus(table)).slice(0, 3);
  const notes = unseen.map(({ table }) => describeTable(work, { source, table }, { values: false, columns: 40 }).text);
  return [previewOf(result), ...notes.filter((text) => text.includes(" -- "))].join("\n\n");
}

/** The source that was named, or else the likeliest one in which the query is valid. */
async function sourceFor(sql: string, named: string | undefined, { work, recalled }: Task): Promise<string> {
  const likeliest = [...recalled.tables, ...work.shown].map(({ source }) => source);
  const rank = (name: string): number => (likeliest.includes(name) ? likeliest.indexOf(name) : likeliest.length);
  const grants = work.openings.map(({ grant }) => grant).sort((a, b) => rank(a.source) - rank(b.source));
  const meant = grants.find(({ source }) => source === named);
  if (meant || grants.length === 1) return (meant ?? grants[0])?.source ?? "";
  let nearest: string | undefined;
  for (const grant of grants) {
    const verdict = await validate(sql, grant, { maxRows: 1 });
    if (verdict.ok) return grant.source;
    if (verdict.refusal.rule !== "unknown-table") nearest ??= grant.source;
  }
  return nearest ?? grants[0]?.source ?? "";
}

async function objectionTo(review: Review, attempt: Attempt, task: Task): Promise<Objection> {
  if (review.outputs.every((output) => output.constant) && review.reads.length === 0) {
    return { rule: "constant", message: "This query only selects constants. Read the answer from a table." };
  }
  const [unfilled] = blank.exec(attempt.sql) ?? [];
  if (unfilled && task.recalled.examples.some(({ sql }) => sql.includes(unfilled))) {
    return { rule: "constant", message: `${unfilled} is a blank in an example. Fill it in, or drop that condition.` };
  }
  // Each kind of warning is sent back once. If the model keeps the query, the asker gets the caveat.
  const fresh = review.findings.filter(({ rule }) => !task.warned.has(rule));
  for (const { rule } of fresh) task.warned.add(rule);
  if (fresh[0]) {
    task.heldBack = { id: "held", name: runSql.name, args: { source: attempt.source, sql: attempt.sql } };
    return { rule: fresh[0].rule, message: fresh.map(({ message }) => message).join(" ") };
  }
  return task.work.question.actor.role.modelReview ? secondReview(review, attempt, task) : undefined;
}

/** Only the one word approves: a verdict that cannot be read is a rejection. */
async function secondReview({ reads }: Review, { source, sql }: Attempt, { work, text }: Task): Promise<Objection> {
  const tables = reads.map(({ table }) => ({ source, table }));
  const earlier = work.question.history.slice(-2).map(({ question }) => `Earlier question: ${question}\n`);
  const reply = await askModel(work, {
    purpose: "review",
    prompt: (tokens) => [
      new SystemMessage(reviewInstructions),
      new HumanMessage(
        `${describeSchema(work, tables, tokens / 2)}\n\n${earlier.join("")}Question: ${text}\n\nQuery:\n${sql}`,
      ),
    ],
  });
  if (/^\W*approved?\W*$/i.test(reply.text) && reply.toolCalls.length === 0) return undefined;
  const reason = /^\W*reject(?:ed)?\W*(.+)/is.exec(reply.text)?.[1]?.slice(0, 500) ?? "its verdict could not be read.";
  return { rule: "model-review", message: `A second review did not approve the query: ${reason}` };
}

function withoutValues(error: AppError): AppError {
  const rule = ruleOf(error);
  if (validatorRules.test(rule ?? "") || (error.code !== "refused" && error.code !== "query_failed")) return error;
  const message = rule ? `The checker found a problem of the kind "${rule}".` : "The database could not run the query.";
  return Object.assign(new AppError(error.code, message), { rule });
}
