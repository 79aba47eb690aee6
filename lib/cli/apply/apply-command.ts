import { Command } from "commander";
import { jsonOption } from "../output";

export function applyCommand(): Command {
  return new Command("apply")
    .description("create or update the sources, tools, skills, roles and users of a YAML file")
    .argument("<file>")
    .option("--dry-run", "say what would change, and change nothing")
    .addOption(jsonOption())
    .action(async (file, options) => (await import("./apply-setup")).applySetup(file, options));
}
