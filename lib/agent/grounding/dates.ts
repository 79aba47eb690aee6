/** A date, or the parts of one that a text gives. */
export type DateMention = { start: number; end: number; year?: number; month?: number; day?: number };

export const monthNames = "january february march april may june july august september october november december".split(
  " ",
);

const month = `(?<month>${monthNames.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)}|t?\\.)?`).join("|")})`;
const day = "(?<day>[0-3]?\\d)(?:st|nd|rd|th)?(?![\\d%]|[.,]\\d)";
const year = "(?<year>(?:19|20)\\d\\d)(?!\\d|[.,]\\d)";

// The fullest forms come first, since a later one takes only what is left.
const forms = [
  "(?<!\\d)(?<year>\\d{4})[-/](?<month>[01]?\\d)[-/](?<day>[0-3]?\\d)(?!\\d)",
  `(?<!\\d)${year}-(?<month>0\\d|1[0-2])(?!\\d)`,
  "(?<!\\d)(?:(?<year>\\d{4})\\s?年\\s?)?(?<month>[01]?\\d)\\s?月(?:\\s?(?<day>[0-3]?\\d)\\s?[日号])?",
  `\\b${month} ${day}(?:,? ${year})?`,
  `(?<![\\d.,])${day} (?:of )?${month}\\b(?:,? ${year})?`,
  `\\b${month},? ${year}`,
  // The end of "December 28 to 31", and of 12月28日至31日.
  `(?<=\\b${month} \\d\\d? ?(?:[-–]|to|through) ?)${day}(?:, ${year})?(?=[,.)]|$)`,
  "(?<=(?<month>[01]?\\d)月\\d\\d?日?[-–至到])(?<day>[0-3]?\\d)[日号]",
].map((form) => new RegExp(form, "gi"));

export function datesIn(text: string): DateMention[] {
  const found: DateMention[] = [];
  for (const { 0: whole, index: start, groups = {} } of forms.flatMap((form) => [...text.matchAll(form)])) {
    const end = start + whole.length;
    // "12 may be late" holds no date.
    if (groups.month === "may" || found.some((other) => start < other.end && other.start < end)) continue;
    const [year, day] = [groups.year, groups.day].map((part) => (part ? Number(part) : undefined));
    found.push({ start, end, year, day, month: monthNumber(groups.month ?? "") });
  }
  return found;
}

/** Months that are named by themselves. */
export function monthsIn(text: string): DateMention[] {
  return [...text.matchAll(/\b[A-Z][a-z]{2,8}\b/g)].flatMap(({ 0: word, index: start }) => {
    const month = monthNames.findIndex((name) => [name, name.slice(0, 3)].includes(word.toLowerCase())) + 1;
    return month > 0 ? { start, end: start + word.length, month } : [];
  });
}

/** Whether the known date has every part that the mention gives. */
export function isPartOf(mention: Partial<DateMention>, known: Partial<DateMention>): boolean {
  return (["year", "month", "day"] as const).every(
    (part) => mention[part] === undefined || mention[part] === known[part],
  );
}

export function monthNumber(text: string): number {
  return Number(text) || monthNames.findIndex((name) => name.startsWith(text.slice(0, 3).toLowerCase())) + 1;
}
