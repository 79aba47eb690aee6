import { text } from "node:stream/consumers";
import { Command } from "commander";
import type { Result } from "@/lib/sandbox/result";
import { callApi } from "./client";
import { jsonOption, printJson } from "./output";
import { printResult } from "./print-result";

export function sqlCommand(): Command {
  return new Command("sql")
    .description("run one SELECT through the sandbox")
    .argument("<source>", "the source's name")
    .argument("[sql]", "read from standard input if left out")
    .addOption(jsonOption())
    .action(async (source: string, sql: string | undefined, { json }: { json?: boolean }) => {
      const result = await callApi<Result>("POST", "/sql", { source, sql: sql ?? (await text(process.stdin)) });
      (json ? printJson : printResult)(result);
    });
}
