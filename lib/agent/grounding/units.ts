import { type Figure, scaleOf } from "./figures";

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
const currencyPatterns = {
  within: new RegExp(`(?<![a-z])(?:${currency})(?![a-z])`, "i"),
  before: new RegExp(`(?:${currency})[ *]*$`, "i"),
  after: new RegExp(`^[ *]*(?:${currency})(?![a-z\\d])`, "i"),
};

/** The unit that a column's comment gives, such as 万人 or "thousands of dollars". */
export function unitInComment(comment = ""): string | undefined {
  return inComment.map((pattern) => pattern.exec(comment)?.[1]).find(Boolean);
}

/** What a value in this unit must be multiplied by to count single things. */
export function scaleOfUnit(unit = ""): number {
  return scaleOf(/万亿|[十百千]?万|亿|千(?![克米瓦])|thousand|million|billion/i.exec(unit)?.[0] ?? "");
}

export function currencyOfUnit(unit = ""): string | undefined {
  return currencyIn(unit, currencyPatterns.within);
}

export function currencyBeside({ start, end }: Figure, sentence: string): string | undefined {
  const before = sentence.slice(Math.max(0, start - 6), start);
  return currencyIn(sentence.slice(end), currencyPatterns.after) ?? currencyIn(before, currencyPatterns.before);
}

function currencyIn(text: string, pattern: RegExp): string | undefined {
  return Object.entries(pattern.exec(text)?.groups ?? {}).find(([, spelling]) => spelling)?.[0];
}
