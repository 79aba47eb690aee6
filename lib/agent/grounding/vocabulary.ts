// All the words that a sentence about a result may use besides those of the result and its question. Nothing that
// negates, hedges, explains or judges is here, so no sentence that does so is shown.

export type Claim = keyof typeof claimWords;

/** Words that claim something of the rows, each of which is tested against them. */
export const claimWords = {
  greatest: anyOf("most highest largest biggest greatest top leads? led leading 最[多高大] 居首 领先(?!于) 排名第一"),
  least: anyOf("least lowest smallest fewest trails? trailed 最[少低小] 垫底"),
  next: anyOf("followed.by then 其次 紧随其后"),
  rise: anyOf("rose risen rising up gr[eo]wn? increase[ds]? climbed 增长 增加 上[升涨] 增(?=[至到])"),
  fall: anyOf("fell fallen falling down dropped decrease[ds]? decline[ds]? 下[降跌滑] 减少 降(?=[至到])"),
  more: anyOf("more higher greater larger ahead [高多大](?=于) (?<=比.{1,30})更?[高多大]"),
  less: anyOf("less fewer lower smaller [低少小](?=于) (?<=比.{1,30})更?[低少小]"),
};

/** Words that end a clause. A comparison's second row follows "than", and another row's figure "against". */
export const joints = {
  than: anyOf("than (?<=ahead.)of (?<=[高多大低少小])于 比(?![例率重])"),
  against: anyOf("against versus vs"),
  and: anyOf("and while whereas with from to [,;，；、和与及而从到至] 其中 [(（](?=[^)）]*\\d)"),
};

export const counters = anyOf("[个件名位笔单种条家次台张款颗份人]");

export const fillers = anyOf(
  `the an? is are was were ha[sd] have there it its they their we our you your that this these which of in on at for by
   as s been comes? came stands? stood totals totall?(?:ed|ing) reache[sd] ma[dk]es? generated recorded holds? held
   respectively currently now just exactly here follows? following query results? shows? according based data goods items? about
   一共 总共 分别 目前 当前 我们 根据 查询 结果 显示 数据 如下 达到 左右 [约的了是为有共在达被年其]`,
);

export const negation = /\b(?:no|not|never|none|without|except|excluding|other than|un\w+ed)\b|n't|[不没无未非除]/i;

/** A question that the query's rows do not answer by themselves: someone must still compare or judge. */
export const asksForAVerdict =
  /^\W*(?:is|are|was|were|do|does|did|has|have|had|can|could|will|should|why)\b|\b(?:right|whether|if)\b|[吗吧]|是否|为什么|(.)[不没]\1/i;

export function makesAClaim(text: string): boolean {
  return Object.values(claimWords).some((words) => text.search(words) >= 0);
}

export function readsAsAStatement(text: string): boolean {
  const hasVerb = /\b(?:is|are|was|were|ha[sd]|have|sold|made|no|not|never)\b|[是为没:：=]|[.。!！]\s/i;
  return hasVerb.test(text) || makesAClaim(text);
}

function anyOf(words: string): RegExp {
  const patterns = words.split(/\s+/).map((word) => (/[a-z]{2}|^s$/.test(word) ? `\\b${word}\\b` : word));
  return new RegExp(patterns.join("|"), "gi");
}
