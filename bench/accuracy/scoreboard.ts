import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { Agent, setGlobalDispatcher } from "undici";
import { config } from "@/lib/config";
import { type Scorable, type Subject, scoreCase } from "@/lib/evals/score";
import type { Question } from "./datasets";
import { startRecordingProxy } from "./recording-proxy";
import { type Line, readLines } from "./report";

/** It calls `onResult` for each query that gives a result. Its answer rests on the last. */
export type System = (question: string, onResult: () => void) => Promise<Scorable>;

export type Scoreboard = {
  /** The address at which every system reaches the model. */
  modelUrl: string;
  score(question: Question, name: string, system: System, runGold: Subject<unknown>["run"]): Promise<void>;
  lines(): Line[];
};

export function benchCommand(data: string): Command {
  return new Command()
    .argument("<data>", data)
    .argument("<server>", "llama.cpp's server, such as http://127.0.0.1:8080")
    .option("--every <n>", "ask only every nth question", Number, 1)
    .option("--max-tokens <n>", "the longest reply, for every system", Number, 1024)
    .option("--context <n>", "the server's context size", Number, 8192)
    .option("--live", "call the model even where its reply is on disk")
    .option("--untimed", "keep no times, for runs that share the server")
    .option("--scores <file>", "keep each verdict and its SQL here; a question that is in it is not asked again");
}

export async function openScoreboard(command: Command, set: string): Promise<Scoreboard> {
  const [, upstream = ""] = command.args;
  const { maxTokens, live, untimed, scores } = command.opts();
  const listing = await fetch(`${upstream}/v1/models`);
  if (!listing.ok) command.error(`The model server is not ready: ${await listing.text()}`);
  const model: string = (await listing.json()).data[0].id;
  const folder = join(config().cacheDir, "bench", model.replace(/\W/g, "_"));
  // Exiting in order stops the servers that the run has started.
  process.once("SIGINT", () => process.exit(130));
  // The server closes a connection after a stream, so none is used twice.
  setGlobalDispatcher(new Agent({ headersTimeout: 0, bodyTimeout: 0, pipelining: 0 }));
  const proxy = await startRecordingProxy({ upstream, folder, maxTokens, live });
  const file: string = scores ?? join(folder, `${set}-${Date.now()}.jsonl`);
  console.error(`Each verdict, with its SQL, goes to ${file}`);
  const lines = (): Line[] => (existsSync(file) ? readLines(file) : []);

  return {
    modelUrl: proxy.url,
    lines,
    async score(question, name, system, run) {
      if (lines().some((line) => line.id === question.id && line.system === name)) return;
      let secondsToResult: number | undefined;
      let callsToResult: number | undefined;
      let status = "";
      async function ask(): Promise<Scorable> {
        const startedAt = performance.now();
        const answer = await system(question.question, () => {
          secondsToResult = Math.round(performance.now() - startedAt) / 1000;
          callsToResult ??= proxy.callsSoFar();
        });
        status = answer.status;
        return answer;
      }
      const { verdict, sql, note, seconds } = (await scoreCase(question, { run, ask })).score;
      const tally = proxy.takeTally();
      const timing = untimed || tally.replayed > 0 ? {} : { seconds, secondsToResult };
      const isAnswerable = question.gold.length > 0;
      const line: Line = {
        id: question.id,
        system: name,
        isAnswerable,
        verdict,
        status,
        sql,
        note,
        ...tally,
        callsToResult,
        ...timing,
      };
      appendFileSync(file, `${JSON.stringify(line)}\n`);
      console.error(question.id, name, verdict);
    },
  };
}
