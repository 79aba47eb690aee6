import type { IncomingMessage } from "node:http";
import { createInterface } from "node:readline";
import { Command, Option } from "commander";
import { createParser } from "eventsource-parser";
import type { Answer, RunEvent } from "@/lib/conversations/run";
import { AppError, isAppError } from "@/lib/errors";
import { callApi, requestApi } from "./client";
import { indented, jsonOption, print, printJson, showProgress } from "./output";
import { printResult } from "./print-result";

type Options = { source?: string; mode?: string; json?: boolean };

export function askCommand(): Command {
  return new Command("ask")
    .description("ask a question, or hold a conversation if none is given")
    .argument("[question...]")
    .option("--source <name>", "answer from this source only")
    .addOption(new Option("--mode <mode>", "chain runs one query").choices(["agent", "chain"]))
    .addOption(jsonOption())
    .action(async (words: string[], options: Options) => {
      if (words.length === 0) return converse(options);
      const { status } = await follow("/ask", questionOf(words.join(" "), options), options);
      if (status !== "answered") process.exitCode = 1;
    });
}

async function converse(options: Options): Promise<void> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: "> " });
  lines.on("SIGINT", () => process.emit("SIGINT") || lines.close());
  let last: Answer | undefined;
  lines.prompt();
  for await (const line of lines) {
    const confirms = last?.status === "confirm" && /^y(es)?$/i.test(line.trim());
    const body = { ...questionOf(line, options), conversationId: last?.conversationId };
    try {
      if (line.trim()) last = await follow(confirms ? `/runs/${last?.runId}/confirm` : "/ask", body, options);
    } catch (error) {
      if (!isAppError(error)) throw error;
      showProgress(error.message);
      process.exitCode = 1;
    }
    lines.setPrompt(last?.status === "confirm" ? "Confirm? (yes, or another question) > " : "> ");
    if (!process.stdin.readableEnded) lines.prompt();
  }
}

function questionOf(question: string, { source, mode }: Options): object {
  return { question, source, mode, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

/** Shows a run's steps as they start, and then its answer. Ctrl-C stops the run on the server. */
async function follow(path: string, body: object, { json }: Options): Promise<Answer> {
  const response = await requestApi("POST", path, body, "text/event-stream");
  let runId = "";
  const stop = (): void => void callApi("POST", `/runs/${runId}/cancel`, {}).catch(() => process.exit(1));
  process.once("SIGINT", stop);
  try {
    for await (const event of eventsOf(response)) {
      if (event.type === "run") runId = event.runId;
      if (event.type === "step" && event.step.state === "running" && process.stderr.isTTY)
        showProgress(`… ${event.step.kind}`);
      if (event.type !== "answer") continue;
      (json ? printJson : printAnswer)(event.answer);
      return event.answer;
    }
  } finally {
    process.off("SIGINT", stop);
  }
  throw new AppError("unavailable", "The connection broke before the answer came.", "The chat page may still show it.");
}

/** A connection that breaks simply ends them. */
async function* eventsOf(response: IncomingMessage): AsyncGenerator<RunEvent> {
  const events: RunEvent[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  try {
    for await (const chunk of response.setEncoding("utf8")) {
      parser.feed(chunk);
      yield* events.splice(0);
    }
  } catch (error) {
    if (!response.errored) throw error;
  }
}

function printAnswer({ text, results, citations, choices = [], pending = [] }: Answer): void {
  print(text.replace(/\\(\W)|\*\*/g, "$1"));
  for (const choice of choices) print(`  - ${choice}`);
  for (const { tool, input } of pending)
    print(indented(tool === "run_sql" ? String(input.sql) : `${tool} ${JSON.stringify(input)}`));
  for (const result of results) {
    print(`\nFrom ${result.source}${result.verified ? " (verified)" : ""}:\n${indented(result.sql)}\n`);
    printResult({ ...result, findings: [] });
  }
  citations.forEach(({ document, page, quote }, place) => {
    print(`[${place + 1}] ${document}${page ? `, page ${page}` : ""}: “${quote}”`);
  });
}
