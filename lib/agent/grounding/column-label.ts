import { spacedOut } from "@/lib/search/terms";
import { type Language, languageOf, wordsIn } from "../words";
import type { Exhibit } from "./evidence";
import { aggregateNamed, inChinese, wordsOf } from "./glossary";

// What a database calls a column that the query gave no name.
const unnamed = /^(?:count|sum|avg|min|max|round|coalesce|\?column\?)$|\(/i;

/** What to call a column: "average price" for `avg`, "number of orders" for `count`, 销售额 for `revenue`. */
export function labelOf(exhibit: Exhibit, column: number, language: Language): string {
  const { name = "", stored = [] } = exhibit.columns[column] ?? {};
  const words = wordsIn(language);
  if (name === stored[0]) return inLanguage(stored, language) ?? spacedOut(name);
  if (!unnamed.test(name)) return language === "zh" ? chineseOfAlias(name, stored) : spacedOut(name);

  const { sql } = exhibit.result;
  const call = /^(?:round\()?(count|sum|avg|min|max)\b/i.exec(name);
  const rounded =
    name === "round" && sql.match(/round\s*\(/gi)?.length === 1 && /round\s*\(\s*(sum|avg)\s*\(/i.exec(sql);
  const aggregate = aggregateNamed((call || (stored[0] && rounded) || [])[1]?.toLowerCase() ?? "");
  if (aggregate === "count") {
    const [table = [], another] = exhibit.tables;
    const countsItsRows = !another && !/count\s*\((?!\s*\*)|\b(?:join|filter|over)\b|\(\s*select\b/i.test(sql);
    const things = countsItsRows && inLanguage(table, language);
    return words.aggregates.count(things && /\bwhere\b/i.test(sql) ? words.matching(things) : things || "");
  }
  const subject = inLanguage(stored, language) ?? spacedOut(stored[0] ?? "");
  if (!aggregate) return words.value;
  return words.aggregates[aggregate](aggregate === "sum" && stored[0] === "total" && language === "en" ? "" : subject);
}

function inLanguage(names: string[], language: Language): string | undefined {
  const [name] = names;
  const given = names.find((one) => languageOf(one) === language);
  if (given) return spacedOut(given);
  return name && language === "zh" ? inChinese(wordsOf(name)) : undefined;
}

/** `avg_price` is 平均价格. An alias with a figure or an unknown word stays as it is. */
function chineseOfAlias(name: string, stored: string[]): string {
  if (/\d|\p{Script=Han}/u.test(name)) return spacedOut(name);
  const all = wordsOf(name);
  const named = all.flatMap((word) => aggregateNamed(word) ?? []);
  const aggregate = named.find((one) => one !== "sum") ?? named[0];
  const rest = all.filter((word) => !aggregateNamed(word) && word !== "of");
  const isStored = rest.length === 0 || rest.join("_") === stored[0];
  const subject = (isStored ? inLanguage(stored, "zh") : undefined) ?? inChinese(rest);
  if (subject === undefined) return spacedOut(name);
  return aggregate ? wordsIn("zh").aggregates[aggregate](subject) : subject;
}
