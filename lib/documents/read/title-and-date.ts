import type { Block, Content } from "./block";

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const monthName =
  "(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|(?:oct|nov|dec)(?:ober|ember)?)\\.?";
const dayNumber = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
// 03/04/2026 is not among them: it is two different days.
const spellings = [
  /(?<!\d)(?<year>\d{4})\s*[-/.年]\s*(?<month>\d{1,2})\s*[-/.月]\s*(?<day>\d{1,2})(?!\d)日?/,
  new RegExp(`\\b${dayNumber}[\\s-]+${monthName}[\\s,-]+(?<year>\\d{4})\\b`, "i"),
  new RegExp(`\\b${monthName}\\s+${dayNumber},?\\s+(?<year>\\d{4})\\b`, "i"),
];
const dateLabel =
  /(^|[\s·|,，])(dated?|published|issued|updated|revised|effective)( on| date)?$|(日期|时间|发布于|更新于)$/i;
// What programs put in a file's properties when nobody typed a title.
const defaultTitle =
  /^(untitled|\(anonymous\)|document\d*$|microsoft (word|powerpoint)|about:blank|无标题)|\.(docx?|pdf|html?|rtf|odt|pptx?|xlsx?|txt|indd)$/i;
const openingBlocks = 6;

/** The title among the file's properties, or else the heading that it opens with. */
export function titleOf({ title = "", blocks }: Content): string | undefined {
  const opening = blocks.slice(0, 3).find((block) => block.kind === "heading" && block.level === 1);
  const chosen = title.trim() && !defaultTitle.test(title.trim()) ? title : opening?.text;
  return chosen
    ?.replace(/[\s\0]+/g, " ")
    .trim()
    .slice(0, 200)
    .toWellFormed();
}

/**
 * The date that the document states for itself, or else the one in its file's name. When a file was saved, and dates
 * inside its sentences, say nothing of that, and a citation is better without a date than with a wrong one.
 */
export function dateOf({ date = "", blocks }: Content, fileName: string): string | undefined {
  return dateIn(date)?.date ?? statedDate(blocks) ?? dateIn(fileName)?.date;
}

function statedDate(blocks: Block[]): string | undefined {
  const opening = blocks.slice(0, openingBlocks).filter(({ kind }) => kind !== "table");
  for (const line of opening.flatMap(({ text }) => text.slice(0, 500).split("\n"))) {
    const found = dateIn(line);
    const before = found?.before.replace(/[*_]/g, "").replace(/[\s:：]+$/, "") ?? "";
    const standsAlone = !/[\p{L}\p{N}]/u.test(before + found?.after);
    if (found && (standsAlone || dateLabel.test(before))) return found.date;
  }
  return undefined;
}

function dateIn(text: string): { date: string; before: string; after: string } | undefined {
  const match = spellings.map((spelling) => spelling.exec(text)).find(Boolean);
  if (!match?.groups) return undefined;
  const { year = "", month = "", day = "" } = match.groups;
  const monthNumber = Number(month) || months.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  const date = `${year}-${String(monthNumber).padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (new Date(date).toJSON()?.slice(0, 10) !== date) return undefined;
  return { date, before: text.slice(0, match.index), after: text.slice(match.index + match[0].length) };
}
