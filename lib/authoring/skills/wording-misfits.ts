import type { Misfit } from "@/lib/skills/fit-to-source";
import type { Skill } from "@/lib/skills/skill";
import { wordingKey, wordingOf } from "@/lib/skills/wording";

/** Verified questions that could never match. */
export function wordingMisfits({ queries }: Skill): Misfit[] {
  const misfits: Misfit[] = [];
  const owners = new Map<string, number>();
  for (const [index, { questions, parameters }] of queries.entries()) {
    for (const [place, question] of questions.entries()) {
      // "Sales in {year}" and "Sales in {region}" are told apart by their values.
      const key = JSON.stringify([wordingKey(question), wordingOf(question).names.map((name) => parameters[name])]);
      const isTaken = (owners.get(key) ?? index) !== index;
      const message = flawOf(question, Object.keys(parameters), isTaken);
      if (message) misfits.push({ path: ["queries", index, "questions", place], message });
      owners.set(key, index);
    }
  }
  return misfits;
}

/** Questions that another skill words the same way with other SQL, so that neither would be taken as verified. */
export function rivalMisfits(skill: Skill, others: Skill[]): Misfit[] {
  if (skill.queries.length === 0) return [];
  const own = new Map(
    skill.queries.flatMap(({ questions, sql }, index) =>
      questions.map((question, place) => [wordingKey(question), { sql, path: ["queries", index, "questions", place] }]),
    ),
  );
  return others.flatMap((other) =>
    other.queries.flatMap(({ questions, sql }) =>
      questions.flatMap((question) => {
        const same = own.get(wordingKey(question));
        if (!same || (same.sql === sql && other.source === skill.source)) return [];
        const message = `"${other.name}" has this question too. Where both could answer it, the model will be asked.`;
        return [{ path: same.path, message }];
      }),
    ),
  );
}

function flawOf(question: string, declared: string[], isTaken: boolean): string | undefined {
  const { names, parts } = wordingOf(question);
  const unknown = names.find((name) => !declared.includes(name));
  if (unknown) return `The question has {${unknown}}, which is not among its "parameters".`;
  const lacking = declared.find((name) => !names.includes(name));
  if (lacking) return `The question lacks {${lacking}}, so that parameter would have no value.`;
  if (parts.join("") === "") return "The question needs some words of its own.";
  return isTaken ? "An earlier query has the same question." : undefined;
}
