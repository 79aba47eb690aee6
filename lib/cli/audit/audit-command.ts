import { Command } from "commander";
import { callApi } from "../client";
import { jsonOption, printJson } from "../output";
import type { ExportOptions } from "./export-log";
import type { VerifyOptions } from "./verify-log";

export function auditCommand(): Command {
  const audit = new Command("audit").description("export and verify the audit log");
  audit
    .command("export")
    .description("write a period's evidence, or the log as JSON lines for a collector")
    .argument("[file]", "where to write (default: standard output)")
    .option("--from <time>", "a date or an ISO time (default: the start of the log)")
    .option("--to <time>", "the first moment that is left out (default: now)")
    .option("--lines", "write a plain line for each link, in place of evidence")
    .option("--after <seq>", "with --lines: start after this link")
    .addOption(jsonOption())
    .action(async (file: string | undefined, options: ExportOptions) =>
      (await import("./export-log")).exportLog(file, options),
    );
  audit
    .command("verify")
    .description("verify an evidence file offline or, with no file, the server's log")
    .argument("[file]", "what `audit export` wrote")
    .option("--key <file>", "the public key, as PEM (default: the one in the checkpoint's file)")
    .option("--checkpoint <file>", "a checkpoint that was kept outside the database")
    .addOption(jsonOption())
    .action(async (file: string | undefined, options: VerifyOptions) =>
      (await import("./verify-log")).verifyLog(file, options),
    );
  audit
    .command("checkpoint")
    .description("print the signed end of the log and its public key, to keep somewhere else")
    .addOption(jsonOption())
    .action(async () => printJson(await callApi("GET", "/audit/checkpoint")));
  return audit;
}
