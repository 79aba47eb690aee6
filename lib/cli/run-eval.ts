import { createHash } from "node:crypto";
import { access, appendFile, constants, readFile, rm } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { config } from "@/lib/config";
import type { Answer, Run } from "@/lib/conversations/run";
import { AppError } from "@/lib/errors";
import { type EvalCase, readCases } from "@/lib/evals/read-cases";
import { type Score, scoreCase, verdicts } from "@/lib/evals/score";
import { summarise } from "@/lib/evals/summarise";
import { textOf } from "@/lib/skills/load/found-skill";
import { callApi } from "./client";
import { printJson, printTable, showProgress } from "./output";
import { patiently } from "./patiently";
import { printMiss } from "./print-score";

export type EvalOptions = { source?: string; progress?: string; restart?: boolean; atLeast?: number; json?: boolean };

type Scored = EvalCase & Score;

/** Each score is written down as it comes, so that the same command goes on where a stopped one left off. */
export async function runEval(file: string, options: EvalOptions): Promise<void> {
  const cases = await casesIn(file, options.source);
  const progress = options.progress ?? `${basename(file)}.progress`;
  const earlier = await readProgress(progress);
  if (options.restart) {
    earlier.clear();
    await rm(progress, { force: true });
  }
  const done = cases.filter((one) => earlier.has(keyOf(one))).length;
  if (done > 0) showProgress(`Going on from ${progress}: ${done} of ${cases.length} are scored.`);

  const scored: Scored[] = [];
  let outages = 0;
  for (const [index, one] of cases.entries()) {
    let score = earlier.get(keyOf(one));
    if (!score) {
      const asked = await patiently(() => scoreOverHttp(one));
      score = asked.score;
      outages += Number(asked.isOutage);
      showProgress(`${index + 1}/${cases.length}  ${score.verdict}  ${one.question}`);
      // A breakdown says nothing about the question, so it is asked again next time.
      if (score.verdict !== "failed") await appendFile(progress, `\n${JSON.stringify([keyOf(one), score])}`);
    }
    scored.push({ ...one, ...score });
  }

  const { total } = report(scored, options);
  if (outages > 0)
    showProgress(`The model failed on ${outages} of the questions. Run the same command to ask them again.`);
  else await rm(progress, { force: true });
  const fallsShort = 100 * total.right < (options.atLeast ?? 0) * total.questions;
  if (fallsShort || outages > 0 || total.unscored > 0 || total.failed === total.questions) process.exitCode = 1;
}

async function casesIn(file: string, source: string | undefined): Promise<EvalCase[]> {
  const bytes = await readFile(file).catch(() => undefined);
  const text = bytes && textOf(bytes);
  if (text === undefined)
    throw new AppError("invalid", bytes ? `${file} is not UTF-8 text.` : `${file} cannot be read.`);
  const { sources } = await callApi<{ sources: { name: string }[] }>("GET", "/sources");
  const names = sources.map(({ name }) => name);
  return readCases(file, text).map((one) => {
    const named = source ?? one.source ?? (names.length === 1 ? names[0] : undefined);
    if (named === undefined ? one.gold.length === 0 : names.includes(named)) return { ...one, source: named };
    const cause = named ? `is about "${named}", which is not a source` : 'needs a "source", or --source';
    throw new AppError("invalid", `Question ${one.id} ${cause}.`, `The sources are: ${names.join(", ")}.`);
  });
}

async function scoreOverHttp(one: EvalCase): Promise<{ score: Score; isOutage: boolean }> {
  const { source } = one;
  const question = [one.question, one.instructions].filter(Boolean).join("\n");
  const { score, answer } = await scoreCase(one, {
    run: (sql) => callApi("POST", "/sql", { source, sql }),
    async ask() {
      const given = await callApi<Answer>("POST", "/ask", { question, source });
      const { steps } = given.status === "answered" ? { steps: [] } : await callApi<Run>("GET", `/runs/${given.runId}`);
      return { ...given, steps };
    },
  });
  // The log keeps the question. Left as a conversation, it would also fill the review queue.
  if (answer) await callApi("DELETE", `/conversations/${answer.conversationId}`);
  if (answer?.needsModel) throw new AppError("unavailable", answer.text, "Run the same command again to go on.");
  const last = answer?.steps.findLast(({ kind }) => kind === "model");
  // A prompt that is too long would be so again.
  return { score, isOutage: score.verdict === "failed" && last?.state === "failed" && last.code !== "too_large" };
}

function report(scored: Scored[], { json }: EvalOptions): ReturnType<typeof summarise> {
  const summary = summarise(scored);
  if (json) {
    printJson({ ...summary, questions: scored });
    return summary;
  }
  const misses = scored.filter(({ verdict }) => verdict !== "right");
  for (const miss of misses) printMiss(`${miss.id}: ${miss.question}`, miss.gold[0], miss);
  if (misses.length > 0) console.log();
  printTable(
    ["category", "questions", ...verdicts, "mean calls", "mean tokens in", "mean tokens out", "median seconds"],
    [...summary.categories, summary.total].map((line) => [
      line.category,
      line.questions,
      ...verdicts.map((verdict) => line[verdict]),
      line.modelCalls,
      Math.round(line.promptTokens),
      Math.round(line.completionTokens),
      Math.round(line.medianSeconds * 100) / 100,
    ]),
  );
  return summary;
}

/** A question that has been edited since, or is put to another server, is scored afresh. */
function keyOf(one: EvalCase): string {
  return createHash("sha256")
    .update(JSON.stringify([config().url, one]))
    .digest("base64url");
}

async function readProgress(file: string): Promise<Map<string, Score>> {
  await access(dirname(file), constants.W_OK).catch(() => {
    throw new AppError("invalid", `${file} cannot be written.`, "Name another with --progress.");
  });
  const lines = (await readFile(file, "utf8").catch(() => "")).split("\n").filter(Boolean);
  if (!lines.every((line) => /^\["[\w-]{0,43}(",|"?$)/.test(line))) {
    throw new AppError("conflict", `${file} is not a progress file, and would be overwritten.`, "Name another.");
  }
  // A stop can cut a line short.
  return new Map(lines.filter((line) => /"seconds":[\d.]+\}\]$/.test(line)).map((line) => JSON.parse(line)));
}
