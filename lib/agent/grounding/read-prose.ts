import type { Work } from "../work";
import { evidenceOf } from "./gather-evidence";
import { ground } from "./ground";

const refuses =
  /\b(cannot|can't|can not|unable|not able|no way to|do(es)? not (have|say|contain|include|hold|mention)|(don|doesn)'t (have|say|contain|include)|no (data|information|table|column)|not (available|possible))\b|无法|不能|没有(相关|提到|提及|包含|.{0,12}(数据|信息))|未(提到|提及)/i;
const aboutTheSchema = new RegExp(
  [
    "\\b(?:wh(?:ich|at)|how many|list|show|name|describe)\\b(?: \\w+){0,3} (?:tables|columns?|fields?|views|skills?)\\b",
    "\\b(?:which|what) (?:table|view|data)\\b|\\b(?:schemas?|describe|defin\\w+|meaning|sql|query)\\b|\\bmeans?\\W*$",
    "\\b(?:who are|what can) (?:you|i)\\b|\\bhow (?:is|are|do|did|was) .*(?:calculate|compute|work(?:ed)? out)",
    "(?:哪|什么|多少|几|所有)[些个张的]?(?:数据)?(?:表(?!现)|列)|表结构|列名|的列|字段|含义|定义|意思|怎么计?算|你是谁|你能做",
  ].join("|"),
  "i",
);
const aboutTheLastTurn = /\b(why|explain)\b|解释|为什么/i;
const smallTalk = /^\W*(hi|hello|hey|thanks|thank|ok|okay|good|say|help|bye)\b|^(谢谢|好的|再见)/i;

/**
 * What a reply in words is, when no query has run. Words can answer a question about the schema, a skill or an earlier
 * result. To any other question they are a guess, however sure they sound.
 */
export function readProse(text: string, work: Work): "question" | "refusal" | "answer" | "guess" {
  if (text.length < 600 && refuses.test(text)) return "refusal";
  const evidence = evidenceOf(work);
  const { isCut, usesEvidence } = ground(text, evidence);
  if (isCut || text.trim() === "") return "guess";
  const hasEarlierResult = evidence.exhibits.length > 0;
  if (isAboutTheSchema(work) || (smallTalk.test(work.text) && work.text.length < 30)) return "answer";
  if (hasEarlierResult ? usesEvidence || aboutTheLastTurn.test(work.text) : usesEvidence && work.replies.length > 0)
    return "answer";
  if (text.length < 400 && /[?？]\s*$/.test(text)) return "question";
  return work.loaded.some((skill) => skill.type !== "data-analysis" && Object.keys(skill.tables).length === 0)
    ? "answer"
    : "guess";
}

export function isAboutTheSchema({ text }: Work): boolean {
  return aboutTheSchema.test(text);
}
