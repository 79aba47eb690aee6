import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import { escapeMarkdown } from "./grounding/plain-statement";
import { tableName } from "./prompts/describe-table";
import { tablesOf } from "./recall/choose-tables";
import { wordsIn } from "./words";
import { openingNamed, type Place, type Work } from "./work";

const mostTables = 100;
const mostDescribed = 5;
const longestComment = 300;

/** The columns of these tables, or with none the asker's tables, straight from their grant. All goes into the basis. */
export function catalogAnswer(work: Work, places: Place[]): string {
  if (places.length === 0) return listTables(work);
  const rest = places.length - mostDescribed;
  const described = places.slice(0, mostDescribed).map((place) => describeColumns(work, place));
  return [...described, ...(rest > 0 ? [wordsIn(work.language).moreTables(rest)] : [])].join("\n\n");
}

function listTables(work: Work): string {
  const words = wordsIn(work.language);
  const lists = work.openings.flatMap((opening) => {
    const { grant, source } = opening;
    const all = tablesOf(opening);
    const listed = all.slice(0, mostTables);
    work.reads.push(...listed.map((place) => ({ ...place, columns: [] })));
    const lines = listed.map(({ table }) =>
      line(work, tableName(grant, table), [], grant.tables.get(table)?.table.comment),
    );
    const more = all.length > mostTables ? [words.moreTables(all.length - mostTables)] : [];
    return all.length === 0 ? [] : [words.tablesOf(escapeMarkdown(source.name), all.length), lines.join("\n"), ...more];
  });
  return lists.join("\n\n") || words.noTables;
}

function describeColumns(work: Work, place: Place): string {
  const words = wordsIn(work.language);
  const grant = openingNamed(work, place.source)?.grant;
  const granted = grant?.tables.get(place.table);
  if (!grant || !granted) return "";
  const { columns, primaryKey, foreignKeys } = granted.table;
  work.reads.push({ ...place, columns: columns.map(({ name }) => name) });
  const lines = columns.map(({ name, type, comment }) => {
    const targets = foreignKeys.filter((key) => key.columns.includes(name)).map((key) => key.table);
    work.reads.push(...targets.map((table) => ({ source: place.source, table, columns: [] })));
    const traits = [
      type,
      ...(primaryKey.includes(name) ? [words.primaryKey] : []),
      ...targets.map((table) => words.references(tableName(grant, table))),
      ...(isPlainlyVisible(granted, name) ? [] : [words.masked]),
    ];
    return line(work, name, traits, comment);
  });
  const [table = "", source = ""] = [tableName(grant, place.table), place.source].map(escapeMarkdown);
  const uncommented = /comment|注释|备注/i.test(work.text) && columns.every(({ comment }) => !comment);
  const closing = uncommented ? [words.noComments] : [];
  return [words.columnsOf(table, source, columns.length), lines.join("\n"), ...closing].join("\n\n");
}

function line({ language }: Work, name: string, traits: string[], comment = ""): string {
  const words = wordsIn(language);
  const title = `**${escapeMarkdown(name)}**`;
  const head = traits.length > 0 ? words.named(title, escapeMarkdown(traits.join(words.comma))) : title;
  const remark = comment.length > longestComment ? `${comment.slice(0, longestComment)}…` : comment;
  return `- ${head}${remark && words.colon}${escapeMarkdown(remark)}`;
}
