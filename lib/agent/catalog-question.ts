import { termsOf } from "@/lib/search/terms";
import { catalogAnswer } from "./catalog-answer";
import { inChinese, wordsOf } from "./grounding/glossary";
import { escapeMarkdown } from "./grounding/plain-statement";
import { tablesOf } from "./recall/choose-tables";
import type { Ending } from "./task";
import { wordsIn } from "./words";
import { openingNamed, type Place, type Work } from "./work";

const ofColumns = /\b(?:columns?|fields?|schema|structure|describe)\b|字段|结构|列名|列(?![出表举一])|描述/i;
const ofTables = /\b(?:tables|schema)\b|(?:哪些|什么|多少|几|所有|全部)[张个的]*(?:数据)?表|表有哪些|表名|数据表/i;
const mereAsking = new RegExp(
  [
    "\\b(?:please|can|could|you|i|we|me|my|our|list|show|give|tell|name|describe|what|which|how many|are|is|s|do|does",
    "ha(?:s|ve)|there|the|all|every|each|a|of|in|for|from|on|to|with|and|their|its|this|about|contains?|exists?|available",
    "see|query|use|access|tables?|views?|database|source|columns?|fields?|schema|structure|names?|comments?|descriptions?",
    "(?:data )?types?)\\b|请问?|帮我|给我|告诉我|列[出举]|显示|查看|查询|看看|描述|一下|哪些|什么|多少|所有|全部|可以|访问|包含",
    "数据[库源表]|数据类型|字段|结构|名称|注释|备注|说明|类型|以及|[它我]们?|[表列名的有都里中和及其与是几张个能看到各这吗呢]",
  ].join("|"),
  "gi",
);
const aboutTheCatalog =
  /\b(?:wh(?:ich|at)|how many|list|show|name|describe)\b(?: \w+){0,3} (?:tables|columns?|fields?|views)\b|\b(?:which|what) (?:table|view|data)\b|\bschemas?\b|\bdescribe\b.*\btable\b|(?:哪|什么|多少|几|所有)[些个张的]?(?:数据)?(?:表(?!现)|列)|表结构|列名|的列(?!表)|字段/i;
const locates = termsOf("table view holds contains stored stores kept keeps found called named data information");

/** Answers a question that asks for tables or columns and nothing else. One more word, and it may be about rows. */
export function answerOfCatalog(work: Work): Ending | undefined {
  const { text } = work;
  const wantsColumns = ofColumns.test(text);
  if (text.length > 200 || work.openings.length === 0 || !(wantsColumns || ofTables.test(text))) return undefined;
  const { places, rest } = tablesNamedIn(text, work);
  const sources = work.openings.map(({ source }) => source.name.toLowerCase());
  const words: string[] = rest.replace(mereAsking, " ").match(/[\p{L}\d_-]+/gu) ?? [];
  const [stray, another] = words.filter((word) => !sources.includes(word));
  const picked = work.openings.filter(({ source }) => words.includes(source.name.toLowerCase()));
  const within = picked.length > 0 ? { ...work, openings: picked } : work;
  const named = places.filter(({ source }) => openingNamed(within, source));
  if (stray) {
    const isItsTable = [`table ${stray}`, `${stray} table`, `${stray}表`].some((form) => rest.includes(form));
    const isMissing = wantsColumns && isItsTable && /^\w+$/.test(stray) && !another && places.length === 0;
    const refusal = wordsIn(work.language).noSuchTable(escapeMarkdown(stray));
    return isMissing ? { kind: "declined", text: refusal, isOwnWords: true } : undefined;
  }
  // "Show the name column of products" asks for its values.
  if (/\b(?:column|field)\b/i.test(text) && !/\b(?:each|every|(?:column|field) (?:name|type|comment))/i.test(text))
    return undefined;
  const isAnswerable = named.length > 0 ? wantsColumns : ofTables.test(text) && places.length === 0;
  return isAnswerable ? { kind: "catalog", text: catalogAnswer(within, named) } : undefined;
}

export function isAboutTheCatalog({ text }: Work): boolean {
  return aboutTheCatalog.test(text);
}

/** A model's words on the schema stand only if they point to one table. The catalog itself replaces any others. */
export function heldToCatalog(prose: string, work: Work): Ending {
  const { places, rest } = tablesNamedIn(prose, work);
  const allowed = [...locates, ...termsOf(work.text)];
  const isPointer =
    places.length === 1 &&
    !/[,，、\n]|\b(?:and|no|not|only)\b|[和不没]/i.test(prose.trim()) &&
    /\b(?:which|what) (?:table|view)\b|哪[个张一]+表/i.test(work.text) &&
    termsOf(rest.replace(/[存保]在?|[在中里表]/g, " ")).every((term) => allowed.includes(term));
  if (isPointer) return { kind: "prose", text: prose };
  const asked = tablesNamedIn(work.text, work).places;
  const meant = asked.length > 0 ? asked : /\btables\b|哪些表/i.test(work.text) && places.length > 3 ? [] : places;
  return { kind: "catalog", text: catalogAnswer(work, meant) };
}

/** The asker's tables that a text names, and the text without them. The longest name goes first. */
function tablesNamedIn(text: string, work: Work): { places: Place[]; rest: string } {
  let rest = text.toLowerCase().replace(/["`*“”]/g, "");
  const spellings = new Map<string, Place[]>();
  for (const place of work.openings.flatMap(tablesOf)) {
    const key = place.table.toLowerCase();
    const name = key.slice(key.indexOf(".") + 1);
    const spaced = name.replaceAll("_", " ");
    const chinese = work.language === "zh" ? inChinese(wordsOf(name)) : undefined;
    for (const spelling of new Set([key, name, spaced, spaced.replace(/(?<=...)s$/, ""), `${spaced}s`, chinese]))
      if (spelling && rest.includes(spelling)) spellings.set(spelling, [...(spellings.get(spelling) ?? []), place]);
  }
  const places = new Set<Place>();
  for (const [spelling, named] of [...spellings].sort(([a], [b]) => b.length - a.length)) {
    const pattern = new RegExp(`(?<![a-z\\d_])${spelling.replace(/[^\p{L}\d_ ]/gu, ".")}(?![a-z\\d_])`, "g");
    if (rest.search(pattern) >= 0) for (const place of named) places.add(place);
    rest = rest.replace(pattern, " ");
  }
  return { places: [...places], rest };
}
