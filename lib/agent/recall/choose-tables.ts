import { setTimeout as sleep } from "node:timers/promises";
import { isFiltered } from "@/lib/access/grant";
import { config } from "@/lib/config";
import { logFault } from "@/lib/log";
import type { Opening } from "@/lib/sandbox/grants";
import { knownProfile, profileOf } from "@/lib/sandbox/stored-values";
import { rankTables, type TableNote } from "@/lib/search/rank-tables";
import { singleton } from "@/lib/singleton";
import type { Skill } from "@/lib/skills/skill";
import { loadSkills } from "../load-skills";
import { openingNamed, type Place, sharesValues, type Work } from "../work";
import { type Focus, focusOf } from "./focus";
import { type MentionedValue, mentionedValues } from "./mentioned-values";

export type TableChoice = { tables: Place[]; focus?: Focus; values: MentionedValue[]; isRelated: boolean };

const mostRanked = 10;
// A schema with more columns than this would not fit the prompt's budget whole.
const mostColumns = 250;
const mostLearntTables = 500;
const patienceMs = 2000;

const learning = singleton("background-learning", () => new Set<string>());

/** The tables to describe, the likeliest first, and the stored values that the question mentions. */
export async function chooseTables(work: Work): Promise<TableChoice> {
  const { actor, runId, signal, history } = work.question;
  const sharing = work.openings.filter(({ source }) => sharesValues(work, source.name));
  if (isSmall(sharing)) await learnValues(work, sharing.flatMap(tablesOf));
  const notes = [...skillNotes(work), ...mentionedValues(work.text, sharing).map(noteOfValue)];
  const grants = work.openings.map((opening) => opening.grant);
  const ranked = await rankTables(work.text, grants, { actor, runId, signal, notes, limit: mostRanked });

  const earlier = history
    .at(-1)
    ?.outcome.results.flatMap(({ source, reads }) => reads.map(({ table }) => ({ source, table })));
  const taught = skillTables(work);
  const isTaught = (place: Place): boolean => taught.some((other) => isSame(other, place));
  const likely = distinct(work, [
    ...(earlier ?? []),
    ...ranked.filter(isTaught),
    ...ranked.slice(0, 3),
    ...taught,
    ...ranked,
  ]);
  const leading = new Set([...(earlier ?? []), ...taught, ...likely.slice(0, 1)].map(({ source }) => source));
  const whole = work.openings.filter(({ source }) => leading.size === 0 || leading.has(source.name));
  // With nothing to go by, the first few tables are better than none.
  const rest = isSmall(whole)
    ? whole.flatMap(tablesOf)
    : likely.length > 0
      ? []
      : whole.flatMap(tablesOf).slice(0, mostRanked);
  const tables = distinct(work, [...likely, ...rest]);

  await learnValues(work, tables);
  for (const opening of sharing) learnInBackground(work, opening);
  const isRelated = ranked.some((table) => table.related) || taught.length > 0;
  // A question that names a table, but nothing in its skill's description, still needs what the skill teaches.
  if (isRelated && work.loaded.length === 0) await loadSkills(work, skillsAbout(work, tables[0]), "recall");
  const values = mentionedValues(work.text, sharing);
  const focus = config().without === "focus" ? undefined : focusOf(work, tables, values, earlier ?? []);
  return { tables, focus, values, isRelated };
}

export function isSmall(openings: Opening[]): boolean {
  let columns = 0;
  for (const { grant } of openings) {
    for (const { table } of grant.tables.values()) {
      if (!table.isPartition) columns += table.columns.length;
      if (columns > mostColumns) return false;
    }
  }
  return true;
}

export function tablesOf({ source, grant }: Opening): Place[] {
  return [...grant.tables].flatMap(([table, granted]) =>
    granted.table.isPartition ? [] : { source: source.name, table },
  );
}

/** The granted tables that the loaded skills describe. */
export function skillTables(work: Work, skills = work.loaded): Place[] {
  const places = skills.flatMap((skill) =>
    work.openings
      .filter(({ source }) => !skill.source || skill.source === source.name)
      .flatMap(({ source }) => Object.keys(skill.tables).map((table) => ({ source: source.name, table }))),
  );
  return distinct(work, places);
}

/** The skill that describes a table, if there is one alone. */
function skillsAbout(work: Work, place: Place | undefined): Skill[] {
  const about = work.skills.filter((skill) => skillTables(work, [skill]).some((one) => place && isSame(one, place)));
  return about.length === 1 ? about : [];
}

/** Waits a moment for the tables' values. What takes longer is there for the next question. */
export async function learnValues(work: Work, tables: Place[]): Promise<void> {
  const pending = tables.flatMap(({ source, table }) => {
    const opening = openingNamed(work, source);
    const isWanted = opening && sharesValues(work, source) && !knownProfile(opening, table);
    return isWanted ? profileOf(work.question, opening, table) : [];
  });
  if (pending.length > 0) await Promise.race([Promise.all(pending), sleep(patienceMs, undefined, { ref: false })]);
}

/** Goes through a large schema one table at a time, so that later questions can be matched to its values. */
function learnInBackground({ question }: Work, opening: Opening): void {
  if (learning().has(opening.source.name)) return;
  const isWanted = ({ table }: Place): boolean => {
    const granted = opening.grant.tables.get(table);
    return (
      granted !== undefined && granted.table.kind !== "view" && !isFiltered(granted) && !knownProfile(opening, table)
    );
  };
  const wanted = tablesOf(opening).slice(0, mostLearntTables).filter(isWanted);
  if (wanted.length === 0) return;
  learning().add(opening.source.name);
  (async () => {
    for (const { table } of wanted) await profileOf({ actor: question.actor }, opening, table);
  })()
    .catch((error: unknown) => logFault(error, "Learning stored values failed"))
    .finally(() => learning().delete(opening.source.name));
}

function skillNotes({ skills, openings }: Work): TableNote[] {
  return skills.flatMap(({ source = openings[0]?.source.name ?? "", tables }) =>
    Object.entries(tables).map(([table, { description, synonyms, columns }]) => {
      const visible = openings.find((o) => o.source.name === source)?.grant.tables.get(table)?.table.columns ?? [];
      const ofColumns = visible.flatMap(({ name }) => columns[name]?.synonyms ?? []);
      return { source, table, text: [description, ...synonyms, ...ofColumns].join(" ") };
    }),
  );
}

function noteOfValue({ source, table, value }: MentionedValue): TableNote {
  return { source, table, text: value };
}

function distinct(work: Work, places: Place[]): Place[] {
  const granted = places.filter(({ source, table }) => openingNamed(work, source)?.grant.tables.has(table));
  return [...new Map(granted.map(({ source, table }) => [`${source} ${table}`, { source, table }])).values()];
}

function isSame(a: Place, b: Place): boolean {
  return a.source === b.source && a.table === b.table;
}
