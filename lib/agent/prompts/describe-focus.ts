import { estimateTokens } from "@/lib/models/tokens";
import { displayName } from "@/lib/sql/quote";
import { type Focus, schemaOf } from "../recall/focus";
import type { Side } from "../recall/likely-joins";
import { openingNamed, type Place, type Work } from "../work";
import { describeSchema } from "./describe-schema";
import { tableName } from "./describe-table";

const mostColumns = 40;
const likeliest = 3;

/** The tables in focus, in full, and how to join them. */
export function describeFocus(work: Work, { source, tables, links }: Focus, tokens: number): string {
  const grant = openingNamed(work, source)?.grant;
  if (!grant) return "";
  const spell = ({ table, column }: Side): string => `${tableName(grant, table)}.${displayName(column, grant.dialect)}`;
  const conditions = links.map((link) => link.map(({ from, to }) => `${spell(from)} = ${spell(to)}`).join(" AND "));
  return [describeSchema(work, tables, tokens), ...conditions.map((condition) => `-- Join on ${condition}`)].join("\n");
}

/** A line for each table that the question may need after all, in a fixed order so that a prefix cache hits. */
export function outlineSchema(work: Work, ranked: Place[], focus: Focus, tokens: number): string {
  const schemas = new Set(focus.tables.map(schemaOf));
  const isNear = (place: Place): boolean => place.source === focus.source && schemas.has(schemaOf(place));
  const lines: string[] = [];
  let room = tokens;
  for (const place of ranked.filter((one, rank) => isNear(one) || rank < likeliest)) {
    const line = outlineOf(work, place, place.source !== focus.source);
    room -= estimateTokens(line);
    if (room < 0) break;
    lines.push(line);
    work.shown.push({ ...place, values: [] });
  }
  return lines.length > focus.tables.length ? ["All tables:", ...lines.sort()].join("\n") : "";
}

function outlineOf(work: Work, { source, table }: Place, isElsewhere: boolean): string {
  const grant = openingNamed(work, source)?.grant;
  const columns = grant?.tables.get(table)?.table.columns;
  if (!grant || !columns) return "";
  const names = columns.slice(0, mostColumns).map(({ name }) => displayName(name, grant.dialect));
  const more = columns.length > mostColumns ? ", …" : "";
  return `${tableName(grant, table)}(${names.join(", ")}${more})${isElsewhere ? ` in the source "${source}"` : ""}`;
}
