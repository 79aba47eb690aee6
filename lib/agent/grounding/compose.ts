import type { Ending } from "../task";
import type { AnswerResult, Outcome } from "../turn";
import { languageOf, wordsIn } from "../words";
import { sharesValues, type Work } from "../work";
import { isEmpty } from "./evidence";
import { evidenceOf, exhibitOf } from "./gather-evidence";
import { ground } from "./ground";
import { notesOnResults } from "./notes";
import { escapeMarkdown, plainStatement } from "./plain-statement";

export type Composed = Pick<
  Outcome,
  "status" | "text" | "results" | "citations" | "choices" | "pending" | "needsModel"
>;

// A choice of period or of length claims nothing about the data.
const offersAScope = /^\D*(?:(?:19|20)\d\d|(?:top|last|past|first|前|近|过去) ?\d{1,3})\D*$/i;

/** Turns an ending into what the asker is shown. No words of a model get past here unchecked. */
export async function compose(work: Work, ending: Ending): Promise<Composed> {
  const words = wordsIn(work.language);
  const bare = { results: [], citations: [] };
  switch (ending.kind) {
    case "cancelled":
      return { ...bare, status: "cancelled", text: words.cancelled, results: work.results };
    case "failed":
      return { ...bare, status: "failed", text: ending.text, needsModel: ending.needsModel, results: work.results };
    case "confirm": {
      const text = ending.pending.every(({ tool }) => tool === "run_sql") ? words.confirmSql : words.confirmCall;
      return { ...bare, status: "confirm", text, pending: ending.pending, results: work.results };
    }
    case "clarify": {
      if (ending.isOwnWords) return { ...bare, status: "clarify", text: ending.text, choices: ending.choices };
      const choices = ending.choices?.filter((choice) => offersAScope.test(choice) || checked(work, `${choice}?`));
      return { ...bare, status: "clarify", text: checked(work, ending.text) || words.clarify, choices };
    }
    case "declined": {
      const reason = ending.isOwnWords ? ending.text : checked(work, ending.text);
      const fallback = work.passages.length > 0 ? words.documentsSilent : words.declined;
      return { ...bare, status: "declined", text: reason || fallback };
    }
    default:
      return composeAnswer(work, ending);
  }
}

async function composeAnswer(
  work: Work,
  ending: Extract<Ending, { kind: "prose" | "evidence" | "stopped" }>,
): Promise<Composed> {
  const words = wordsIn(work.language);
  const results = restedOn(work.results);
  const replies = work.replies.filter(({ text }) => text);
  const written = ending.kind === "prose" && isInLanguage(ending.text, work) ? ending.text : "";
  const isAllEmpty = results.length > 0 && results.every(isEmpty) && replies.length + work.passages.length === 0;
  const grounded = ground(isAllEmpty ? "" : written, evidenceOf(work, results), work.passages);
  // Words that state nothing of a result may be about something that is not in it.
  const prose = results.length > 0 && !grounded.usesEvidence ? "" : grounded.text;

  const unspoken = prose && !grounded.isCut ? results.filter(({ source }) => !sharesValues(work, source)) : results;
  const statements = unspoken.map((result) => plainStatement(exhibitOf(work, result), work.language));
  const direct = !prose || grounded.isCut ? replies.slice(-1).map(({ text }) => escapeMarkdown(text)) : [];
  const body = [...new Set([prose, ...statements, ...direct])].filter(Boolean);
  const missing = ending.kind === "stopped" ? [ending.text] : [];
  if (!prose && work.question.mode === "chain" && ending.kind === "prose" && /Not answered:/i.test(ending.text))
    missing.push(words.oneQueryOnly);
  if (body.length === 0) {
    const status = work.passages.length > 0 && missing.length === 0 ? "declined" : "failed";
    const text = missing[0] ?? (status === "declined" ? words.documentsSilent : words.noAnswer);
    return { status, text, results: [], citations: [] };
  }
  const notes = [...(await notesOnResults(work, results)), ...missing].join(" ");
  const text = [...body, notes, linksOf(work)].filter(Boolean).join("\n\n");
  return { status: "answered", text, results, citations: prose ? grounded.citations : [] };
}

/** An empty result that a later query made up for was only a wrong turn. */
function restedOn(results: AnswerResult[]): AnswerResult[] {
  const tablesOf = ({ reads }: AnswerResult): string => reads.map(({ table }) => table).join();
  return results.filter(
    (result, place) =>
      !isEmpty(result) || !results.slice(place + 1).some((later) => tablesOf(later) === tablesOf(result)),
  );
}

function checked(work: Work, text: string): string {
  return isInLanguage(text, work) ? ground(text, evidenceOf(work)).text : "";
}

function isInLanguage(text: string, { language, text: question }: Work): boolean {
  if (language === "zh") return /\p{Script=Han}/u.test(text) || !/[a-z]{2} [a-z]{2}/i.test(text);
  return languageOf(text) === "en" || /\p{Script=Han}/u.test(question) || /[a-z]{2}/i.test(text);
}

function linksOf({ replies, language }: Work): string {
  const links = new Map(replies.flatMap(({ links = [] }) => links.map(({ url, title }) => [url, title] as const)));
  const items = [...links].map(
    ([url, title]) => `- [${escapeMarkdown(title)}](<${url.replace(/[<>\s]/g, encodeURIComponent)}>)`,
  );
  return items.length > 0 ? [wordsIn(language).links, ...items].join("\n") : "";
}
