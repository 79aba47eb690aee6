import { estimateTokens } from "@/lib/models/tokens";
import type { Turn } from "../turn";
import { sharesValues, type Work } from "../work";
import { previewOf } from "./preview";

const mostTurns = 4;
const longestText = 1200;

/** The turns that a prompt can hold. */
export function recentTurns(history: Turn[]): Turn[] {
  return history.filter(({ outcome }) => outcome.status !== "cancelled").slice(-mostTurns);
}

/** The conversation so far as plain text, with no tool messages that a server could find unpaired. */
export function describeHistory(work: Work, tokens: number): string {
  const turns = recentTurns(work.question.history).map((turn, place, all) =>
    describeTurn(work, turn, place === all.length - 1),
  );
  while (turns.length > 0 && estimateTokens(turns.join("\n")) > tokens) turns.shift();
  return turns.length > 0 ? `# Conversation so far\n${turns.join("\n\n")}` : "";
}

function describeTurn(work: Work, { question, outcome }: Turn, isLatest: boolean): string {
  // An answer can quote the turns before it, so what counts is its whole basis.
  const mayBeQuoted = outcome.basis.tables.every(({ source }) => sharesValues(work, source));
  // A local model, or a verified query's parameter, may have spelt out stored values. This model's own words hold none.
  const isOwn = outcome.model !== undefined && outcome.model === work.model?.name;
  const queries = outcome.results.slice(-3).map((result) => {
    const rows = isLatest && mayBeQuoted ? `\n${previewOf(result, { rows: 5, characters: 600 })}` : "";
    const sql = mayBeQuoted || isOwn ? result.sql : withoutLiterals(result.sql, question);
    return `SQL on ${result.source}: ${sql.slice(0, 2 * longestText)}${rows}`;
  });
  const isQuoted = mayBeQuoted || (isOwn && outcome.status === "clarify");
  const answer = isQuoted ? [`Answer: ${outcome.text.slice(0, longestText)}`] : [];
  return [`Question: ${question.slice(0, longestText)}`, ...queries, ...answer].join("\n");
}

/** Leaves only the values that the asker typed, and single digits, which are mostly a query's own. */
function withoutLiterals(sql: string, question: string): string {
  const typed = question.toLowerCase();
  return sql.replace(/'(?:[^'\\]|\\.|'')*'|"[^"]*"|(\$\w*\$).*?\1|--.*?$|\/\*.*?\*\/|\b\d[\d.]+/gms, (literal) =>
    typed.includes(literal.replace(/^['"%]+|['"%]+$/g, "").toLowerCase()) ? literal : "?",
  );
}
