import { isAboutTheCatalog } from "../catalog-question";
import type { Work } from "../work";
import { evidenceOf } from "./gather-evidence";
import { ground } from "./ground";

const refuses =
  /\b(cannot|can't|can not|unable|not able|no way to|do(es)?( not|n't) (have|say|see|contain|include|hold|mention|provide)|no (\w+ )?(data|information|tables?|columns?|query)|(un|not (\w+ )?)answerable|not (related|available|possible|stored|recorded|tracked)|tables? (holds?|ha(s|ve)|contains?) no(thing)?)\b|无法|不能|没有(相关|提到|提及|包含|.{0,12}(数据|信息))|未(提到|提及)/i;
const aboutWhatIsTaught = new RegExp(
  [
    "\\b(?:wh(?:ich|at)|list|show)\\b(?: \\w+){0,3} skills?\\b|\\b(?:meaning|sql|query)\\b|\\bmeans?\\W*$",
    "(?:^|\\b(?:we|you|please) )define\\b|\\bdefin(?:ed|itions?)\\b",
    "\\b(?:who are|what can) (?:you|i)\\b|\\bhow (?:is|are|do|did|was) .*(?:calculate|compute|work(?:ed)? out)",
    "含义|定义|意思|怎么计?算|你是谁|你能做",
  ].join("|"),
  "i",
);
const aboutTheLastTurn = /\b(why|explain)\b|解释|为什么/i;
// A guess is no less one for ending in an offer of more help.
const offersMore = /\banything else\b|\b(?:like|want|need) (?:to know |any )?more\b|还有(?:其他|别的|什么)/i;
const smallTalk = /^\W*(hi|hello|hey|thanks|thank|ok|okay|good|say|help|bye)\b|^(谢谢|好的|再见)/i;

/**
 * What a reply in words is, when no query has run. Words can answer a question about the schema, a skill or an earlier
 * result. To any other question they are a guess, however sure they sound.
 */
export function readProse(text: string, work: Work): "question" | "refusal" | "answer" | "guess" {
  if (refuses.test(text.length < 600 ? text : text.slice(0, 250))) return "refusal";
  // The catalog takes the place of whatever is wrong here.
  if (isAboutTheCatalog(work) && text.trim() !== "" && !/[?？]\s*$/.test(text)) return "answer";
  const evidence = evidenceOf(work);
  const { isCut, usesEvidence } = ground(text, evidence);
  if (isCut || text.trim() === "") return "guess";
  const hasEarlierResult = evidence.exhibits.length > 0;
  if (isAboutTheSchema(work) || (smallTalk.test(work.text) && work.text.length < 30)) return "answer";
  if (hasEarlierResult ? usesEvidence || aboutTheLastTurn.test(work.text) : usesEvidence && work.replies.length > 0)
    return "answer";
  if (text.length < 400 && /[?？]\s*$/.test(text) && !offersMore.test(text)) return "question";
  return work.loaded.some((skill) => skill.type !== "data-analysis" && Object.keys(skill.tables).length === 0)
    ? "answer"
    : "guess";
}

export function isAboutTheSchema(work: Work): boolean {
  return isAboutTheCatalog(work) || aboutWhatIsTaught.test(work.text);
}
