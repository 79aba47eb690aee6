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
  const queries = outcome.results.slice(-3).map((result) => {
    const rows = isLatest && mayBeQuoted ? `\n${previewOf(result, { rows: 5, characters: 600 })}` : "";
    return `SQL on ${result.source}: ${result.sql.slice(0, 2 * longestText)}${rows}`;
  });
  // SQL that a local model wrote may spell out stored values, but a follow-up cannot do without it.
  const answer = mayBeQuoted ? [`Answer: ${outcome.text.slice(0, longestText)}`] : [];
  return [`Question: ${question.slice(0, longestText)}`, ...queries, ...answer].join("\n");
}
