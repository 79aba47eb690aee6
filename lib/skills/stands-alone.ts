import { termsOf } from "@/lib/search/terms";

const pointsBack = [
  /^\s*(and|but|so|now|then|also|only|just|ok|okay|what about|how about|by|for|in|per|with|without)\b/i,
  /\b(it|its|they|them|their|these|those|he|she|him|his|her|same|such|above|former|latter)\b/i,
  /\b(instead|again|too|else|as well|the rest|the others?|ones|that one|this one)\b/i,
  /\b(of|for|in|on|by|to|from|with|during|about|is|was|does|did)\s+that\b/i,
  /\bthis\b(?!\s+(year|quarter|month|week|morning)\b)/i,
  /^\s*(那|再|还有|只|换|改|按)|呢|它|他们|她们|其中|其他|其余|这些|那些|这个(?!月|季度|星期)|那个|上述|上面|以上|刚才|同样/,
];

const arithmetic = new Set(
  termsOf(`total sum average mean median count number amount top best worst highest lowest largest smallest biggest first
    last latest list trend breakdown share percentage 总数 总计 合计 总共 平均 数量 最高 最低 最多 最少 最大 最小 趋势 占比`),
);

/**
 * Whether a wording means the same after earlier turns as without them. It must not point back, and it must name its
 * subject. A terse one ("What is the total revenue?") may also mean "under the conditions so far", if there were any.
 */
export function standsAlone(wording: string, earlierSql: string[] | undefined): boolean {
  if (pointsBack.some((pattern) => pattern.test(wording))) return false;
  const fixed = wording.replace(/\{[^}]*\}/g, " ");
  const subjects = termsOf(fixed).filter((term) => !arithmetic.has(term)).length;
  const isNarrowed = earlierSql?.some((sql) => /\b(where|having|limit)\b/i.test(sql)) ?? true;
  const hasOwnCondition = fixed !== wording;
  return subjects >= (isNarrowed && !hasOwnCondition ? 2 : 1);
}
