import type { Score } from "@/lib/evals/score";
import { indented, print } from "./output";

/** A question that was not answered rightly, with what was expected and what ran. */
export function printMiss(title: string, expected: string | undefined, { verdict, note, sql }: Score): void {
  print(`\n${verdict.toUpperCase()}  ${title}`);
  if (note) print(indented(note));
  if (expected) print(`  expected:\n${indented(expected, 4)}`);
  if (sql) print(`  its last query:\n${indented(sql, 4)}`);
}
