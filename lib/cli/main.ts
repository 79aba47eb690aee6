import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { config } from "@/lib/config";
import { isAppError } from "@/lib/errors";
import { applyCommand } from "./apply/apply-command";
import { askCommand } from "./ask-command";
import { auditCommand } from "./audit/audit-command";
import { backupCommand, restoreCommand } from "./backup-commands";
import { evalCommand } from "./eval-command";
import { importCommand } from "./import-command";
import { jsonOption } from "./output";
import { skillsCommand } from "./skills/skills-command";
import { sqlCommand } from "./sql-command";

const program = new Command("askwarden")
  .description("Ask your databases questions, behind a sandbox and an audit log.")
  .option("-V, --version", "print the version")
  .on("option:version", () => {
    console.log(JSON.parse(readFileSync(join(config().home, "package.json"), "utf8")).version);
    process.exit(0);
  });

program
  .command("serve")
  .description("start the server")
  .addOption(new Option("--dev").hideHelp())
  .addOption(jsonOption())
  .action(async (options: { dev?: boolean; json?: boolean }) => {
    const { serve } = await import("@/lib/server/serve");
    await serve(options);
    process.exit(0);
  });

program.addCommand(askCommand());
program.addCommand(sqlCommand());
program.addCommand(applyCommand());
program.addCommand(importCommand());
program.addCommand(skillsCommand());
program.addCommand(evalCommand());
program.addCommand(auditCommand());
program.addCommand(backupCommand());
program.addCommand(restoreCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(isAppError(error) ? [error.message, error.hint].filter(Boolean).join("\n") : error);
  process.exit(1);
}
