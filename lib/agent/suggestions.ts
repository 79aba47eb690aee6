import type { Actor } from "@/lib/access/actor";
import { grantsFor } from "@/lib/sandbox/grants";
import { type PlainQuestion, plainQuestions } from "@/lib/skills/plain-questions";
import { skillsFor } from "@/lib/skills/skills-for";
import { wordingKey } from "@/lib/skills/wording";
import { type Language, languageOf } from "./words";
import type { Work } from "./work";

export type Suggestion = { question: string; source: string };

const mostSuggestions = 6;
const mostFollowUps = 3;

/** Verified questions that work for this asker, taken from each source and skill in turn. */
export async function suggestQuestions(
  actor: Actor,
  { language, source }: { language: Language; source?: string },
): Promise<Suggestion[]> {
  const [grants, skills] = await Promise.all([grantsFor(actor), skillsFor(actor)]);
  const plain = await plainQuestions({ grants: grants.filter((grant) => !source || grant.source === source), skills });
  const varied = inTurn(inTurn(plain, "skill"), "source").slice(0, mostSuggestions);
  return varied.map((entry) => ({ question: wordingIn(language, entry), source: entry.source }));
}

/** Other verified questions of the skills that answered, which this conversation has not asked yet. */
export async function followUpsFor({ question, text, loaded, openings, language }: Work): Promise<string[]> {
  const asked = new Set([text, ...question.history.map((turn) => turn.question)].map(wordingKey));
  const plain = await plainQuestions({ grants: openings.map((opening) => opening.grant), skills: loaded });
  return plain
    .filter(({ questions }) => !questions.some((wording) => asked.has(wordingKey(wording))))
    .slice(0, mostFollowUps)
    .map((entry) => wordingIn(language, entry));
}

function wordingIn(language: Language, { questions }: PlainQuestion): string {
  return questions.find((wording) => languageOf(wording) === language) ?? questions[0] ?? "";
}

/** The first of each skill or source, then the second of each, and so on. */
function inTurn(entries: PlainQuestion[], by: "skill" | "source"): PlainQuestion[] {
  const seen = new Map<string, number>();
  const numbered = entries.map((entry) => {
    const turn = seen.get(entry[by]) ?? 0;
    seen.set(entry[by], turn + 1);
    return { entry, turn };
  });
  return numbered
    .sort((a, b) => a.turn - b.turn || a.entry.source.localeCompare(b.entry.source))
    .map(({ entry }) => entry);
}
