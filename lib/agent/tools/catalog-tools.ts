import { z } from "zod";
import { AppError } from "@/lib/errors";
import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import { probe } from "@/lib/sandbox/probe";
import { rankTables } from "@/lib/search/rank-tables";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { quotePath } from "@/lib/sql/quote-path";
import { describeSchema } from "../prompts/describe-schema";
import { tableName } from "../prompts/describe-table";
import { learnValues, tablesOf } from "../recall/choose-tables";
import { mentionedValues } from "../recall/mentioned-values";
import { openingNamed, type Place, sharesValues, type Work } from "../work";
import { recordedTool } from "./agent-tool";

const replyTokens = 1500;
const mostListed = 200;
const mostValues = 20;

export const listTables = recordedTool({
  name: "list_tables",
  description: "List all tables by name.",
  schema: z.object({}),
  async run(_, { work }) {
    const lists = work.openings.map((opening) => {
      const tables = tablesOf(opening);
      const listed = tables.slice(0, mostListed);
      work.shown.push(...listed.map((place) => ({ ...place, values: [] })));
      const more = tables.length > mostListed ? `, and ${tables.length - mostListed} more: use search_tables` : "";
      return `${opening.source.name}: ${listed.map(({ table }) => tableName(opening.grant, table)).join(", ")}${more}`;
    });
    return { text: lists.join("\n") };
  },
});

export const searchTables = recordedTool({
  name: "search_tables",
  description: "Find and describe tables that are not shown, by subject.",
  schema: z.object({ query: z.string() }),
  async run({ query }, { work }) {
    const { actor, runId, signal } = work.question;
    const grants = work.openings.map((opening) => opening.grant);
    const found = await rankTables(query, grants, { actor, runId, signal, limit: 5 });
    return { text: (await describeWithValues(work, found)) || "No table matches." };
  },
});

export const describeTableTool = recordedTool({
  name: "describe_table",
  description: "Describe a table.",
  schema: z.object({ table: z.string() }),
  run: async ({ table }, { work }) => ({ text: await describeWithValues(work, placesNamed(work, table)) }),
});

export const findValues = recordedTool({
  name: "find_values",
  description: "Find how a value is spelt in a column.",
  schema: z.object({ table: z.string(), column: z.string(), text: z.string().default("") }),
  async run({ table, column, text }, { work }) {
    const [place] = placesNamed(work, table);
    const opening = openingNamed(work, place.source);
    const granted = opening?.grant.tables.get(place.table);
    const name = granted?.table.columns.find((one) => one.name.toLowerCase() === unquoted(column).toLowerCase())?.name;
    if (!opening || !granted || !name) throw new AppError("invalid", `${table} has no column ${column}.`);
    if (!isPlainlyVisible(granted, name) || !sharesValues(work, place.source))
      return { text: "Its values cannot be shown." };

    const { dialect } = opening.grant;
    const asText = `CAST(${quoteName(name, dialect)} AS ${dialect === "postgres" ? "text" : "CHAR"})`;
    const sql = `SELECT DISTINCT left(${asText}, 200) FROM ${quotePath(granted.table, dialect)}
      WHERE position(lower(${quoteText(text, dialect)}) IN lower(${asText})) > 0 LIMIT ${mostValues}`;
    const [rows] = await Promise.all([probe(work.question, opening, sql), learnValues(work, [place])]);
    const near = mentionedValues(text, [opening]).filter((one) => one.table === place.table && one.column === name);
    const values = [...new Set([...(rows ?? []).flatMap((row) => row[0] ?? []), ...near.map(({ value }) => value)])];
    work.reads.push({ ...place, columns: [name] });
    return { text: values.map((value) => quoteText(value, dialect)).join(", ") || "No such value was found." };
  },
});

export async function describeWithValues(work: Work, places: Place[]): Promise<string> {
  await learnValues(work, places.slice(0, 10));
  return describeSchema(work, places, replyTokens);
}

function placesNamed(work: Work, name: string): [Place, ...Place[]] {
  const wanted = `.${unquoted(name).toLowerCase()}`;
  const [first, ...others] = work.openings
    .flatMap(tablesOf)
    .filter(({ source, table }) => `.${source}.${table}`.toLowerCase().endsWith(wanted));
  if (!first)
    throw new AppError("invalid", `There is no table named ${name}.`, "search_tables finds tables by subject.");
  return [first, ...others];
}

function unquoted(name: string): string {
  return name.replace(/["`]/g, "").trim();
}
