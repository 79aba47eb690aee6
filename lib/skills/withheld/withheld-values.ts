import { type Actor, systemActor } from "@/lib/access/actor";
import { isFiltered, isRestricted, type SourceGrant } from "@/lib/access/grant";
import { memoize } from "@/lib/memoize";
import type { Opening } from "@/lib/sandbox/grants";
import type { ColumnProfile } from "@/lib/sandbox/learn-profile";
import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import { findStoredValue, profileOf } from "@/lib/sandbox/stored-values";
import type { TableKey } from "@/lib/sources/catalog";
import { proseOf } from "../prose-of";
import type { Skill } from "../skill";
import { type Vocabulary, vocabularyOf } from "../vocabulary";

/** A value that the skill mentions, and a column that holds it. */
type Holding = { value: string; table: TableKey; column: string; isCategory: boolean };

/** `whole` is the system's opening of the source in which the asker has `grant`. */
type Request = { skill: Skill; used: TableKey[]; whole: Opening; actor: Actor; grant: SourceGrant };

/** The values that a skill mentions, that its tables are known to hold, and that the asker can see in none of them. */
export async function withheldValues({ skill, used, whole, actor, grant }: Request): Promise<Vocabulary> {
  const isOpen = (table: TableKey): boolean => {
    const granted = grant.tables.get(table);
    return granted !== undefined && !isRestricted(granted);
  };
  const tables = used.every(isOpen) ? [] : used;
  const holdings = (await Promise.all(tables.map((table) => holdingsIn(table, skill, whole)))).flat();
  const withheld = new Set(holdings.map(({ value }) => value));
  for (const holding of holdings) {
    if (withheld.has(holding.value) && (await isVisible(holding, actor, grant))) withheld.delete(holding.value);
  }
  return vocabularyOfValues([...withheld]);
}

async function holdingsIn(table: TableKey, skill: Skill, whole: Opening): Promise<Holding[]> {
  const profile = await profileOf({ actor: systemActor }, whole, table);
  return (whole.grant.tables.get(table)?.table.columns ?? []).flatMap(({ name: column, enumValues = [] }) => {
    const learnt = profile?.get(column);
    const declared = [...enumValues, ...(skill.tables[table]?.columns[column]?.values ?? [])];
    const isCategory = declared.length > 0 || (learnt?.isCategory ?? false);
    const values = [...mentioned(declared, skill), ...(learnt ? mentionedOf(learnt)(skill) : [])];
    return values.map((value) => ({ value, table, column, isCategory }));
  });
}

async function isVisible(holding: Holding, actor: Actor, grant: SourceGrant): Promise<boolean> {
  const { value, table, column, isCategory } = holding;
  const granted = grant.tables.get(table);
  if (!granted || !isPlainlyVisible(granted, column)) return false;
  if (!isFiltered(granted)) return true;
  // A rule about cancelled orders holds for an asker who has none yet. The regions that a filter picks from do not.
  const isFilteredOn = vocabularyOf([{ text: column, needsMark: false }], { ignoresCase: true });
  if (isCategory && isFilteredOn(granted.rowFilter ?? "").length === 0) return true;
  return (await findStoredValue(actor, grant, table, column, value)) !== undefined;
}

const mentionedOf = memoize((learnt: ColumnProfile) => memoize((skill: Skill) => mentioned(learnt.values, skill)));

function mentioned(values: string[], skill: Skill): string[] {
  if (values.length === 0) return [];
  const queries = skill.queries.flatMap(({ questions, sql }) => [...questions, sql]);
  return vocabularyOfValues(values)([proseOf(skill), ...queries].join("\n\n"));
}

/** A word in lower case, a short code and a small number are in any text by chance, so they count only when marked. */
function vocabularyOfValues(values: string[]): Vocabulary {
  const terms = values
    .filter((text) => !/^[^\p{L}]{0,4}$/u.test(text))
    .map((text) => ({ text, needsMark: /^(\p{Ll}+|[ -~]{1,2}|.)$/u.test(text) }));
  return vocabularyOf(terms, { ignoresCase: false });
}
