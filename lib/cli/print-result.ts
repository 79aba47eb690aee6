import type { Result } from "@/lib/sandbox/result";
import { print, printTable, showProgress } from "./output";

export function printResult({ columns, rows, truncated, findings }: Result): void {
  printTable(
    columns.map(({ name }) => name),
    rows.map((cells) => cells.map((cell) => cell ?? "NULL")),
  );
  print(`(${rows.length} ${rows.length === 1 ? "row" : "rows"}${truncated ? ", cut at your role's limit" : ""})`);
  for (const { severity, message } of findings) showProgress(`${severity}: ${message}`);
}
