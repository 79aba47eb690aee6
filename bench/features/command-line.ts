import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCommandLine } from "@/e2e/support/command-line";
import type { Product } from "@/e2e/support/product";
import { time } from "./figures";
import { csvFiles, queries, questions, source } from "./inputs";

/** Each figure includes the start of a Node process. There is no command for search, refresh or the dashboard. */
export async function timeCommandLine({ url, dataDir }: Product, scratch: string): Promise<void> {
  const timeCommand = (feature: string, runs: number, args: string[]): Promise<void> =>
    time("Command line", feature, runs, async () => {
      const { code, errors } = await runCommandLine(args, { ASKWARDEN_URL: url, ASKWARDEN_DATA_DIR: dataDir });
      if (code !== 0) throw new Error(errors);
    });

  for (const [kind, question] of Object.entries(questions)) {
    await timeCommand(kind, 5, ["ask", "--source", source, question]);
  }
  for (const [size, sql] of Object.entries(queries)) await timeCommand(`sql, ${size}`, 5, ["sql", "shop", sql]);
  const file = join(scratch, "rents.csv");
  for (const [size, bytes] of Object.entries(csvFiles)) {
    writeFileSync(file, bytes);
    await timeCommand(`CSV import, ${size}`, 3, ["import", file]);
  }
  await timeCommand("export of the whole audit log", 3, ["audit", "export", join(scratch, "evidence")]);
}
