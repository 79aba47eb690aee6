import { randomUUID } from "node:crypto";
import type { Passage } from "@/lib/documents/passage";
import { isAppError } from "@/lib/errors";
import type { Opening } from "@/lib/sandbox/grants";
import type { Skill } from "@/lib/skills/skill";
import type { ToolOutput } from "@/lib/tools/tool";
import { reasonOf } from "./failure-reason";
import { type Day, todayIn } from "./recall/calendar";
import type { Period } from "./recall/periods";
import type { AnswerResult, Question, Step, Template, Turn, Usage } from "./turn";
import { type Language, languageOf } from "./words";

/** A table of one source. */
export type Place = { source: string; table: string };

/** One question's ledger: what the asker may use, and what has been used, shown and found so far. */
export type Work = {
  question: Question;
  /** The question without its `/skill` pins. An answer to a question back is joined to what it clarifies. */
  text: string;
  language: Language;
  today: Day;
  periods: Period[];
  openings: Opening[];
  /** The skills that the asker is granted, and those of them that have been loaded. */
  skills: Skill[];
  loaded: Skill[];
  /** The model, once it is known to be ready. */
  model?: { name: string; contextTokens: number; remote: boolean };
  /** Tables that a prompt described, with the stored values that it showed. */
  shown: (Place & { values: string[] })[];
  /** What the queries named, whether or not they ran. */
  reads: (Place & { columns: string[] })[];
  results: AnswerResult[];
  template?: Template;
  passages: Passage[];
  replies: (ToolOutput & { tool: string; input: string })[];
  /** All that the steps told the asker. */
  said: string[];
  usage: Usage;
};

export function startWork(question: Question): Work {
  const { text, timeZone, confirmed, history } = question;
  // "2016" is in no language.
  const worded = [...history.map((turn) => turn.question), text].findLast((asked) =>
    /\p{Script=Han}|[a-z]{3}/iu.test(asked),
  );
  return {
    question,
    text,
    language: languageOf(clarifiedBy(question)[0]?.question ?? worded ?? text),
    today: todayIn(timeZone),
    periods: [],
    openings: [],
    skills: [],
    loaded: [],
    shown: [],
    reads: [],
    results: [...(confirmed?.results ?? [])],
    template: confirmed?.template,
    passages: [],
    replies: [],
    said: [],
    usage: { modelCalls: 0, promptTokens: 0, completionTokens: 0, ...confirmed?.usage },
  };
}

/** The turns that asked back, oldest first, if this is their answer rather than a new question. */
export function clarifiedBy({ text, history }: Question): Turn[] {
  const asking = history.slice(history.findLastIndex(({ outcome }) => outcome.status !== "clarify") + 1);
  const isAnswer = asking.at(-1)?.outcome.choices?.includes(text) || (text.length <= 40 && !/[?？]/.test(text));
  return isAnswer ? asking : [];
}

export function openingNamed(work: Work, source: string): Opening | undefined {
  return work.openings.find((opening) => opening.source.name === source);
}

/** Whether the model may see a source's values. If not, it writes SQL from the schema alone. */
export function sharesValues(work: Work, source: string): boolean {
  return work.model?.remote === false || openingNamed(work, source)?.source.keepValuesLocal === false;
}

/** Does a piece of work as a step that the asker can watch. */
export async function asStep<T>(
  work: Work,
  step: Pick<Step, "kind" | "subject">,
  action: (update: (change: Partial<Step>) => void) => Promise<T>,
): Promise<T> {
  const id = randomUUID();
  const update = (change: Partial<Step>): void => {
    work.said.push(change.subject ?? step.subject ?? "", change.note ?? "");
    work.question.report({ type: "step", step: { id, state: "running", ...step, ...change } });
  };
  update({});
  try {
    const value = await action(update);
    update({ state: "done" });
    return value;
  } catch (error) {
    update({ state: "failed", ...(isAppError(error) && { note: reasonOf(error, work.language), code: error.code }) });
    throw error;
  }
}
