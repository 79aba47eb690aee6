import { Command, InvalidArgumentError } from "commander";
import { jsonOption } from "./output";
import type { EvalOptions } from "./run-eval";

export function evalCommand(): Command {
  return new Command("eval")
    .description("ask a file of questions, and score the answers by their results")
    .argument("<file>", "JSON Lines, JSON or YAML: {question, sql, source?, category?, instructions?} for each")
    .option("--source <name>", "the source of every question, in place of its own")
    .option("--progress <file>", "where scores wait until all are in (default: FILE.progress, in this folder)")
    .option("--restart", "ask again what an interrupted run had scored")
    .option("--at-least <percent>", "fail if a smaller share is right", percentage)
    .addOption(jsonOption())
    .action(async (file: string, options: EvalOptions) => (await import("./run-eval")).runEval(file, options));
}

function percentage(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text) && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError("It must be a number from 0 to 100.");
}
