const asks = /[?？]\s*$|^\s*(?:list|show|give|return|find|tell|get|count|sort|order|rank|compare|include)\b/i;
const waived =
  /(?:\b(?:not|no|without|instead of|rather than|regardless|irrespective|ignor\w+|drop|remove|across|over all)\b|不[论管分要用按]|无论)[^,.;?，。；？]*/gi;
const pointsBack = /\b(?:that|those|these|this) (?:top \d+|average|ratio|percentage|proportion)\b|[这那该]个?平均/gi;

/** The words of a question that its queries must answer to: not its background, nor what it waives or refers back to. */
export function askingPart(question: string, isFollowUp: boolean): string {
  // Further lines are mostly general rules, not all of which apply.
  const [line = ""] = question.split("\n");
  const sentences = line.split(/(?<=[.?!] |[。？！])/);
  const first = sentences.findIndex((sentence) => asks.test(sentence));
  const asking = sentences.slice(Math.max(0, first)).join("").replace(waived, "");
  return isFollowUp ? asking.replace(pointsBack, "") : asking;
}
