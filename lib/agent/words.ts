export type Language = "en" | "zh";

const en = {
  stop: ".",
  colon: ": ",
  comma: ", ",
  dash: " — ",
  noValue: "none",
  nothingMatched: "Nothing matched.",
  onlyConstants: "The result holds only figures that were written into the query, so it shows nothing of the data.",
  rowCount: (count: number) => `The result has ${count} ${count === 1 ? "row" : "rows"}. `,
  firstRow: (row: string) => `The first row — ${row}.`,
  named: (value: string, name: string) => `${value} (${name})`,
  extremes: (count: number, what: string, highest: string, lowest: string) =>
    `Across these ${count} rows, the highest figure for ${what} is ${highest} and the lowest is ${lowest}.`,
  cut: (count: number) => `The result is cut: only its first ${count} rows are shown.`,
  ownRowsOnly: "This covers only the rows that you may see.",
  unusedValue: (value: string) => `Caveat: the question names "${value}", but the query does not use it.`,
  caveat: (message: string) => `Caveat: ${message}`,
  period: (from: string, to: string) => `Period: ${from} to ${to}.`,
  dataEnds: (date: string) => `The data ends on ${date}, before the period does.`,
  links: "Sources:",
  needsModel: "This question needs a model, and none is set up yet. Verified questions work without one.",
  modelDownloading: "This question needs the model, which is still downloading. Verified questions work meanwhile.",
  modelBroken: (reason: string) => `This question needs a model, and it is not ready: ${reason}`,
  nothingGranted: "Your role has no data, documents or tools to answer from. Ask an admin for access.",
  noSuchSource: (name: string) => `There is no source named "${name}".`,
  noSuchSkill: (name: string) => `There is no skill named "${name}".`,
  readOnly: "I can only read data, not change it, so the statement was refused.",
  declined: "I cannot answer that from what I have access to.",
  documentsSilent: "The documents do not say.",
  noAnswer: "I could not find the answer: the model gave none that can be relied on.",
  gaveUp: (reason: string) => `I could not answer this. The last attempt failed: ${reason}`,
  outOfSteps: "I ran out of steps before I had the whole answer.",
  stillMissing: (what: string) => `Not answered: ${what}`,
  oneQueryOnly: "This mode runs one query, and the question needs more. Ask again in agent mode for the rest.",
  confirmSql: "Check the SQL, and confirm to run it.",
  confirmCall: "Check this call, and confirm to make it.",
  whichValue: (name: string) => `Which ${name} do you mean?`,
  valueNeeded: (name: string) => `What should I use for "${name}"?`,
  clarify: "Could you say more exactly what you want to know?",
  cancelled: "Stopped.",
  failed: (reason: string) => `I could not finish. ${reason}`,
  fault: "Something went wrong on the server; its log has the cause.",
};

const zh: typeof en = {
  stop: "。",
  colon: "：",
  comma: "，",
  dash: " — ",
  noValue: "无",
  onlyConstants: "结果中只有写在查询里的数字，不能说明数据的情况。",
  nothingMatched: "没有符合条件的记录。",
  rowCount: (count) => `结果共 ${count} 行。`,
  firstRow: (row) => `第一行 — ${row}。`,
  named: (value, name) => `${value}（${name}）`,
  extremes: (count, what, highest, lowest) => `在这 ${count} 行中，${what}最高为 ${highest}，最低为 ${lowest}。`,
  cut: (count) => `结果已截断，只显示前 ${count} 行。`,
  ownRowsOnly: "此结果只包含你有权查看的行。",
  unusedValue: (value) => `请注意：问题提到了“${value}”，但查询没有用到它。`,
  caveat: (message) => `请注意：${message}`,
  period: (from, to) => `期间：${from} 至 ${to}。`,
  dataEnds: (date) => `数据只到 ${date}，早于该期间的结束日期。`,
  links: "来源：",
  needsModel: "这个问题需要模型，但目前还没有配置模型。已验证的问题无需模型即可回答。",
  modelDownloading: "这个问题需要模型，模型仍在下载中。已验证的问题现在就可以回答。",
  modelBroken: (reason) => `这个问题需要模型，但模型尚未就绪：${reason}`,
  nothingGranted: "你的角色没有可用的数据、文档或工具。请联系管理员授权。",
  noSuchSource: (name) => `没有名为“${name}”的数据源。`,
  noSuchSkill: (name) => `没有名为“${name}”的技能。`,
  readOnly: "我只能读取数据，不能修改数据，该语句已被拒绝。",
  declined: "根据我能访问的内容，无法回答这个问题。",
  documentsSilent: "文档中没有相关内容。",
  noAnswer: "没有找到答案：模型没有给出可靠的回答。",
  gaveUp: (reason) => `无法回答这个问题。最后一次尝试失败：${reason}`,
  outOfSteps: "步数已用完，还没有得到完整的答案。",
  stillMissing: (what) => `尚未回答：${what}`,
  oneQueryOnly: "此模式只运行一条查询，而这个问题需要更多查询。其余部分请用智能体模式再问一次。",
  confirmSql: "请检查 SQL，确认后运行。",
  confirmCall: "请检查这次调用，确认后执行。",
  whichValue: (name) => `“${name}”请选哪一个？`,
  valueNeeded: (name) => `请提供“${name}”的值。`,
  clarify: "能否说得更具体一些？",
  cancelled: "已停止。",
  failed: (reason) => `未能完成。${reason}`,
  fault: "服务器出错，原因见服务器日志。",
};

/** The sentences that Askwarden says itself. */
export function wordsIn(language: Language): typeof en {
  return language === "zh" ? zh : en;
}

/** A question in English may name a Chinese value, and the reverse, so the greater part decides. */
export function languageOf(text: string): Language {
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(text)) return "en";
  const characters = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  const englishWords = text.match(/[A-Za-z]{2,}/g)?.length ?? 0;
  const hasEnglishGrammar = /\b(what|which|how|who|where|when|the|of|in|is|are|list|show)\b.*\b[a-z]{2,}\b/i.test(text);
  return characters > (hasEnglishGrammar ? 3 * englishWords : 0) ? "zh" : "en";
}
