import { isRecord, parseJson } from "@/lib/json";
import { heldToCatalog, isAboutTheCatalog } from "../catalog-question";
import { previewRows } from "../prompts/preview";
import type { Ending } from "../task";
import type { AnswerResult, Outcome } from "../turn";
import { languageOf, wordsIn } from "../words";
import { sharesValues, type Work } from "../work";
import { isEmpty } from "./evidence";
import { evidenceOf, exhibitOf } from "./gather-evidence";
import { ground } from "./ground";
import { notesOnResults } from "./notes";
import { escapeMarkdown, plainStatement } from "./plain-statement";
import { conditionOf } from "./query-scope";
import { unansweredParts } from "./unanswered-parts";

export type Composed = Pick<
  Outcome,
  "status" | "text" | "results" | "citations" | "choices" | "unfinished" | "pending" | "needsModel"
> & {
  /** The text has no words of a model. */
  isOwnWords?: boolean;
};

// A choice of period or of length claims nothing about the data.
const offersAScope = /^\D*(?:(?:19|20)\d\d|(?:top|last|past|first|前|近|过去) ?\d{1,3})\D*$/i;

/** Turns an ending into what the asker is shown. No words of a model get past here unchecked. */
export async function compose(work: Work, ending: Ending): Promise<Composed> {
  const words = wordsIn(work.language);
  const bare = { results: [], citations: [], isOwnWords: true };
  switch (ending.kind) {
    case "catalog":
      return { ...bare, status: "answered", text: ending.text };
    case "cancelled":
      return { ...bare, status: "cancelled", text: words.cancelled, results: work.results };
    case "failed":
      return { ...bare, status: "failed", text: ending.text, needsModel: ending.needsModel, results: work.results };
    case "confirm": {
      const text = ending.pending.every(({ tool }) => tool === "run_sql") ? words.confirmSql : words.confirmCall;
      return { ...bare, status: "confirm", text, pending: ending.pending, results: work.results, isOwnWords: false };
    }
    case "clarify": {
      const { text, unfinished } = ending;
      if (ending.isOwnWords) return { ...bare, status: "clarify", text, choices: ending.choices, unfinished };
      const choices = ending.choices?.filter((choice) => offersAScope.test(choice) || checked(work, `${choice}?`));
      return {
        ...bare,
        status: "clarify",
        text: checked(work, text) || words.clarify,
        choices,
        isOwnWords: false,
      };
    }
    case "declined": {
      // After a result, a reason would be a claim about it.
      const reason = ending.isOwnWords ? ending.text : work.results.length === 0 && checked(work, ending.text);
      const fallback = work.passages.length > 0 ? words.documentsSilent : words.declined;
      return { ...bare, status: "declined", text: reason || fallback, isOwnWords: ending.isOwnWords || !reason };
    }
    default: {
      const isFromThePrompt = work.results.length + work.passages.length + work.replies.length === 0;
      const isOfSchema = ending.kind === "prose" && isFromThePrompt && work.shown.length > 0 && isAboutTheCatalog(work);
      const held = isOfSchema ? heldToCatalog(ending.text, work) : ending;
      return held.kind === "catalog" ? compose(work, held) : composeAnswer(work, ending);
    }
  }
}

async function composeAnswer(
  work: Work,
  ending: Extract<Ending, { kind: "prose" | "evidence" | "stopped" }>,
): Promise<Composed> {
  const words = wordsIn(work.language);
  const results = restedOn(work.results);
  const replies = work.replies.filter(({ text }) => text);
  const [said = "", admitted] = ending.kind === "prose" ? ending.text.split(/Not answered:|[尚还]?未回答[:：]/i) : [];
  const written = isInLanguage(said, work) ? said : "";
  const lacks = ending.kind === "prose" ? ending.lacks : undefined;
  const isAllEmpty = results.length > 0 && results.every(isEmpty) && replies.length + work.passages.length === 0;
  const grounded = ground(
    isAllEmpty ? "" : written,
    { ...evidenceOf(work, results), isOfData: lacks === "sql" },
    work.passages,
  );
  const prose = grounded.text;

  const isSpokenFor = grounded.usesEvidence && !grounded.isCut;
  const unspoken = isSpokenFor ? results.filter(({ source }) => !sharesValues(work, source)) : results;
  const statements = unspoken.map((result) => statementOf(work, result, results));
  const direct = !prose || grounded.isCut ? replies.slice(-1).map(statementOfReply) : [];
  const body = [...new Set([prose, ...statements, ...direct])].filter(Boolean);
  const missing = ending.kind === "stopped" ? [ending.text] : [];
  if (work.question.mode === "chain" && results.length > 0) missing.unshift(...leftByChain(work, results, admitted));
  if (body.length === 0) {
    const status = work.passages.length > 0 && missing.length === 0 ? "declined" : "failed";
    const text = missing[0] ?? (status === "declined" ? words.documentsSilent : words.noAnswer);
    return { status, text, results: [], citations: [], isOwnWords: true };
  }
  const notes = [
    ...(await notesOnResults(work, results)),
    ...new Set(missing),
    ...(lacks ? [words.lacking[lacks]] : []),
  ].join(" ");
  const text = [...body, notes, linksOf(work)].filter(Boolean).join("\n\n");
  return { status: "answered", text, results, citations: prose ? grounded.citations : [] };
}

function leftByChain(work: Work, results: AnswerResult[], admitted: string | undefined): string[] {
  const words = wordsIn(work.language);
  const parts = unansweredParts(work, results, admitted).map((part) => words.quoted(escapeMarkdown(part)));
  if (parts.length > 0) return [words.stillMissing(parts.join(words.listComma)) + words.stop, words.oneQueryOnly];
  return admitted === undefined || /^\W*(?:none|nothing|n\/a|无)?\W*$/i.test(admitted) ? [] : [words.oneQueryOnly];
}

/** Among several results, the conditions tell which is which. */
function statementOf(work: Work, result: AnswerResult, all: AnswerResult[]): string {
  const statement = plainStatement(exhibitOf(work, result), work.language);
  const condition = new Set(all.map(({ sql }) => conditionOf(sql))).size > 1 && conditionOf(result.sql);
  return condition ? `${wordsIn(work.language).where(escapeMarkdown(condition))}\n\n${statement}` : statement;
}

function statementOfReply({ tool, input, text }: Work["replies"][number]): string {
  if (tool === "calculate") return escapeMarkdown(`${input} = ${text}`);
  const reply = parseJson(text);
  const fields = isRecord(reply) ? Object.entries(reply) : [];
  const isFlat = fields.length > 0 && fields.every(([, value]) => typeof value !== "object");
  // A reply that does not survive parsing whole, as a long number may not, is shown as it came.
  if (!isFlat || JSON.stringify(reply) !== text) return escapeMarkdown(text);
  return fields.map(([name, value]) => `- ${escapeMarkdown(name)}: **${escapeMarkdown(String(value))}**`).join("\n");
}

/** An empty result that a later query made up for was only a wrong turn. */
function restedOn(results: AnswerResult[]): AnswerResult[] {
  const tablesOf = ({ reads }: AnswerResult): string => reads.map(({ table }) => table).join();
  return results.filter(
    (result, place) =>
      !isEmpty(result) || !results.slice(place + 1).some((later) => tablesOf(later) === tablesOf(result)),
  );
}

/** A question back or a reason to decline states no finding, but may name what a query turned up. */
function checked(work: Work, text: string): string {
  const evidence = evidenceOf(work);
  const cells = evidence.exhibits.map(({ result }) => result.rows.slice(0, previewRows).flat().join("; "));
  const texts = [...evidence.texts, ...(/[?？]\s*$/.test(text) ? cells : [])];
  return isInLanguage(text, work) ? ground(text, { ...evidence, exhibits: [], texts }).text : "";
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
