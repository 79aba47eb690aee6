import { scaleOf } from "./figures";

const inComment = [
  /(?:单位|\bunits?)\s*[:：为是]\s*([^\s,，;；。)）]+)/i,
  /[(（,，]\s*((?:[十百千]?万|亿|千)?(?:人次|人|美元|元|吨|件|台|户))\s*(?:[)）,，;；。]|$)/,
  /\bin ((?:thousands|millions|billions)(?: of \w+)?|(?:US )?dollars|euros|yuan|cents|USD|EUR|CNY)\b/i,
];

/** The unit that a column's comment gives, such as 万人 or "thousands of dollars". */
export function unitInComment(comment = ""): string | undefined {
  return inComment.map((pattern) => pattern.exec(comment)?.[1]).find(Boolean);
}

/** What a value in this unit must be multiplied by to count single things. */
export function scaleOfUnit(unit = ""): number {
  return scaleOf(/万亿|[十百千]?万|亿|千(?![克米瓦])|thousand|million|billion/i.exec(unit)?.[0] ?? "");
}
