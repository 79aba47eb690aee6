import { isEmpty } from "./grounding/evidence";
import { evidenceOf } from "./grounding/gather-evidence";
import { ground } from "./grounding/ground";
import { previewOf } from "./prompts/preview";
import type { Ending, Task } from "./task";
import { sharesValues } from "./work";

/** Whether a specialist came back with something to go on. */
export function isFruitful({ ending, results, specialist, work }: Task): boolean {
  if (results.length > 0) return !results.every(isEmpty);
  if (ending?.kind !== "prose") return ending?.kind === "evidence";
  return specialist !== "documents" || ground(ending.text, evidenceOf(work, []), work.passages).citations.length > 0;
}

/** What the supervisor is told of a task. */
export function reportOf(task: Task): string {
  const { ending, results, work } = task;
  const previews = results.map((result) =>
    sharesValues(work, result.source)
      ? previewOf(result, { rows: 10, characters: 1200 })
      : "A result that only the asker may see.",
  );
  const replies = ending?.kind === "evidence" && results.length === 0 ? work.replies.map(({ text }) => text) : [];
  const said = ending && "text" in ending ? [ending.text] : [];
  return [isFruitful(task) ? "Found:" : "Nothing was found.", ...said, ...previews, ...replies].join("\n");
}

/** The ending of the whole question, where no model joins the tasks' own. */
export function joinedEnding(tasks: Task[]): Ending {
  const endings = tasks.flatMap((task) => task.ending ?? []);
  const waiting = endings.find(({ kind }) => kind === "confirm") ?? endings.find(({ kind }) => kind === "clarify");
  const fruitful = tasks.filter(isFruitful).flatMap((task) => task.ending ?? []);
  const [first = endings[0], second] = fruitful;
  if (waiting || !second) return waiting ?? first ?? { kind: "evidence" };
  return { kind: "prose", text: fruitful.map((ending) => (ending.kind === "prose" ? ending.text : "")).join("\n\n") };
}
