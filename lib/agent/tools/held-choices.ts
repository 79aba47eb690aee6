import { termsOf } from "@/lib/search/terms";
import type { Tool } from "@/lib/tools/tool";
import { previewOf } from "../prompts/preview";
import type { Work } from "../work";

type Choice = { whole: string; code: string; label: string };

const wantsAll = /\b(?:each|every|all|both|which|any|other)\b|[各每哪另]|所有|全部|两个/i;

/** A call's arguments, each one that has choices as its code. One that nobody chose is left out, and so asked for. */
export function withChoicesHeld(args: Record<string, unknown>, tool: Tool, work: Work): Record<string, unknown> {
  const held = { ...args };
  for (const [name, listed] of Object.entries(tool.choices ?? {})) {
    if (listed.length === 0 || !Object.hasOwn(args, name)) continue;
    const choices = listed.map(choiceOf);
    const meant = choices.find((choice) => Object.values(choice).includes(String(args[name])));
    const [asked, another] = namedIn(work.text, choices);
    const isChosen = meant && (wantsAll.test(work.text) || namedIn(saidSoFar(work), choices).includes(meant));
    if (meant) held[name] = isChosen ? meant.code : undefined;
    else if (asked && !another && !work.text.includes(String(args[name]))) held[name] = asked.code;
  }
  return held;
}

function choiceOf(whole: string): Choice {
  const [, code = "", label = ""] = /^([\w-]+)\s*(.*)$/.exec(whole) ?? [];
  return { whole, code, label };
}

/** By its code, or by a word that only its label has. */
function namedIn(text: string, choices: Choice[]): Choice[] {
  const terms = termsOf(text);
  const isOwn = (term: string): boolean => choices.filter(({ label }) => termsOf(label).includes(term)).length === 1;
  return choices.filter(
    ({ code, label }) =>
      text.toLowerCase().includes(code.toLowerCase()) ||
      termsOf(label).some((term) => terms.includes(term) && isOwn(term)),
  );
}

function saidSoFar({ text, question, replies, passages, results, loaded }: Work): string {
  // A question back lists every choice.
  const answered = question.history.filter(({ outcome }) => outcome.status === "answered");
  return [
    text,
    ...question.history.map((turn) => turn.question),
    ...answered.map(({ outcome }) => outcome.text),
    ...[...replies, ...passages].map((one) => one.text),
    ...results.map((result) => previewOf(result)),
    ...loaded.flatMap(({ requires, instructions }) => (requires.tools.length > 0 ? instructions : [])),
  ].join("\n");
}
