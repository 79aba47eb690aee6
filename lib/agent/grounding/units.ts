import type { Span } from "./evidence";
import { scaleOf } from "./figures";

const inComment = [
  /(?:单位|\bunits?)\s*[:：为是]\s*([^\s,，;；。)）]+)/i,
  /[(（,，]\s*((?:[十百千]?万|亿|千)?(?:人次|人|美元|元|吨|件|台|户))\s*(?:[)）,，;；。]|$)/,
  /\bin ((?:thousands|millions|billions)(?: of \w+)?|(?:US )?dollars|euros|yuan|cents|USD|EUR|CNY)\b/i,
];

const currencies = {
  dollar: "\\$|USD|dollars?|美元",
  euro: "€|EUR|euros?|欧元",
  pound: "£|GBP|英镑",
  // The one sign stands for both the yuan and the yen.
  yuan: "[¥￥]|CNY|RMB|JPY|yuan|yen|人民币|日?元",
};
const currency = Object.entries(currencies)
  .map(([name, spellings]) => `(?<${name}>${spellings})`)
  .join("|");
const currencyPattern = new RegExp(`(?:(?<![a-z])|(?=\\$))(?:${currency})(?![a-z])`, "gi");
const scaleInUnit = /万亿|[十百千]?万|亿|千(?![克米瓦])|(?:thousand|million|billion)(?=s?\b)/i;

/** The unit that a column's comment gives, such as 万人 or "thousands of dollars". */
export function unitInComment(comment = ""): string | undefined {
  return inComment.map((pattern) => pattern.exec(comment)?.[1]).find(Boolean);
}

/** What a value in this unit must be multiplied by to count single things. */
export function scaleOfUnit(unit = ""): number {
  return scaleOf(scaleInUnit.exec(unit)?.[0] ?? "");
}

export function withoutScale(unit: string): string {
  return unit.replace(scaleInUnit, "");
}

export function currencyOfUnit(unit = ""): string | undefined {
  return currenciesIn(unit)[0]?.currency;
}

export function currenciesIn(text: string): (Span & { currency?: string })[] {
  return [...text.matchAll(currencyPattern)].map(({ 0: whole, index, groups = {} }) => ({
    start: index,
    end: index + whole.length,
    currency: Object.entries(groups).find(([, spelling]) => spelling)?.[0],
  }));
}
