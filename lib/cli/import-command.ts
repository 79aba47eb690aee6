import { Command, Option } from "commander";
import { jsonOption } from "./output";
import type { ImportOptions } from "./run-import";

export function importCommand(): Command {
  const dates = ["day-first", "month-first", "year-first", "serial"];
  return new Command("import")
    .description("make tables of a CSV, TSV, XLSX or SQLite file")
    .argument("<file>", "a path, or for admins an http(s) address that the server fetches")
    .option("--name <name>", "the name to keep it under; a file of yours with that name is replaced")
    .addOption(new Option("--dates <order>", "how to read a date such as 03/04/2026").choices(dates))
    .addOption(new Option("--numbers <mark>", "how to read 1,234").choices(["decimal-point", "decimal-comma"]))
    .option("--encoding <name>", "such as gbk or windows-1252, if it is not recognised")
    .option("--separator <character>", "the separator of fields, if it is not recognised")
    .option("--tables <json>", 'corrections by sheet, such as {"":{"headerRow":3,"columns":{"zip":{"type":"text"}}}}')
    .option("--preview", "show what would be made, and import nothing")
    .addOption(jsonOption())
    .action(async (file: string, options: ImportOptions) => (await import("./run-import")).runImport(file, options));
}
