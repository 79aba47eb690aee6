// "Report the sales" and "give me a report of" ask for figures, so a report counts only as a known one.
const namesADocument =
  /\b(?:(?:the|our|last|latest|that|this|which|\w+['’]s) (?:[\w-]+ ){0,2}(?:reports?|papers?|outlook|manuals?)|documents?|memos?|polic(?:y|ies)|handbooks?|analysts?)\b|文档|(?<![份个])报告|分析师|手册|政策|展望/gi;

const setsSideBySide =
  /\b(?:the way|compar\w+|match\w*|in line|agree\w*|consistent|than the|against|versus|vs|actual\w*|beat|me[e]?t|bear out|borne out|as (?:\w+ ){0,3}(?:the|our)|and (?:what|how|which|did|do|does|is|was))\b|相比|对比|比较|符合|一致|相符|实际|达到|[如像].+那样|(?:预期|预测|说)的(?:那样|一样)|[，,].*(?:又|呢)/i;

const asksOfARule =
  /\b(?:(?:can|may|must|should) (?:i|we|a|an|customers?|staff)(?! (?:see|get|have|know)\b)|do (?:i|we) have to|how do (?:i|we)|allowed to)\b|规定|允许|必须|需要.*内/i;

/** What someone may or must do is written down, not counted. */
export function asksWhatIsAllowed(question: string): boolean {
  return asksOfARule.test(question);
}

/** The words by which a question refers to documents. */
export function documentWordsIn(question: string): string[] {
  return [...question.matchAll(namesADocument)].map(([words]) => words.split(" ").at(-1) ?? "");
}

/** Whether a question that refers to a document also asks for something to hold it against. */
export function asksToCompare(question: string): boolean {
  return setsSideBySide.test(question);
}

export function asksWhatItSays(question: string): boolean {
  return /^\W*(?:what|who|when|which|how|why|according|summari[sz]e)\b|\b(?:says?|said)\b|说|什么|怎[么样]|如何/i.test(
    question,
  );
}
