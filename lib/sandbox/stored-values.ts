import { LRUCache } from "lru-cache";
import { type Actor, systemActor } from "@/lib/access/actor";
import { isFiltered, type SourceGrant } from "@/lib/access/grant";
import { singleton } from "@/lib/singleton";
import type { Dialect, Table, TableKey } from "@/lib/sources/catalog";
import { quoteName, quoteText } from "@/lib/sql/quote";
import { quotePath } from "@/lib/sql/quote-path";
import { type Opening, openingFor, openingOf } from "./grants";
import { learnProfile, type Profile } from "./learn-profile";
import { isPlainlyVisible } from "./policy/table-grant";
import { type Errand, probe } from "./probe";

type Learnt = { learning: Promise<Profile | undefined>; profile?: Profile };

// In memory only: the store holds no copy of a source's values. The size is counted in values.
const learnt = singleton("profiles", () => new LRUCache<string, Learnt>({ maxSize: 2_000_000, ttl: 6 * 3600_000 }));
const retryAfterMs = 60_000;

/**
 * What a table's columns hold, as far as the asker may see. A whole table is learnt once, by the system, for everyone;
 * a filtered one is learnt as the asker, and kept under their policy's hash.
 */
export async function profileOf(errand: Errand, opening: Opening, table: TableKey): Promise<Profile | undefined> {
  const key = cacheKey(opening, table);
  if (!key) return undefined;
  const entry = learnt().get(key) ?? startLearning(key, errand, opening, table);
  return visiblePart(await entry.learning, opening, table);
}

/** The same, if it has been learnt already. */
export function knownProfile(opening: Opening, table: TableKey): Profile | undefined {
  const key = cacheKey(opening, table);
  return key ? visiblePart(learnt().get(key)?.profile, opening, table) : undefined;
}

/** The stored spelling of a value that the actor may see, if there is just one that differs in case at most. */
export async function findStoredValue(
  actor: Actor,
  grant: SourceGrant,
  table: TableKey,
  column: string,
  text: string,
): Promise<string | undefined> {
  const opening = await openingFor(actor, grant.source);
  const granted = opening.grant.tables.get(table);
  if (!granted || !isPlainlyVisible(granted, column)) return undefined;
  const known = (await profileOf({ actor }, opening, table))?.get(column)?.values ?? [];
  let spellings = known.filter((value) => value.toLowerCase() === text.toLowerCase());
  if (spellings.length === 0) {
    const { dialect } = grant;
    const { name, from } = valuesIn(granted.table, column, dialect);
    const lowered = dialect === "postgres" ? `lower(${name}::text)` : `lower(${name})`;
    const sql = `SELECT DISTINCT ${name} FROM ${from} WHERE ${lowered} = lower(${quoteText(text, dialect)})`;
    spellings = (await probe({ actor }, opening, sql))?.flatMap((row) => row[0] ?? []) ?? [];
  }
  if (spellings.includes(text)) return text;
  return spellings.length === 1 ? spellings[0] : undefined;
}

/** SQL for a column's values, and for what to select them from. Those of an array are its elements. */
export function valuesIn(table: Table, column: string, dialect: Dialect): { name: string; from: string } {
  const [name, from] = [quoteName(column, dialect), quotePath(table, dialect)];
  const isArray = table.columns.some((candidate) => candidate.name === column && candidate.kind === "array");
  return { name, from: isArray ? `(SELECT unnest(${name}) AS ${name} FROM ${from}) elements` : from };
}

function cacheKey({ source, grant }: Opening, table: TableKey): string | undefined {
  const granted = grant.tables.get(table);
  return granted && `${isFiltered(granted) ? grant.hash : `${source.name} ${source.version}`} ${table}`;
}

function startLearning(key: string, errand: Errand, opening: Opening, table: TableKey): Learnt {
  const learning = learn(errand, opening, table).then((profile) => {
    const size = [...(profile?.values() ?? [])].reduce((sum, column) => sum + column.values.length + 5, 1);
    learnt().set(key, { learning, profile }, { size, ttl: profile ? undefined : retryAfterMs });
    return profile;
  });
  learnt().set(key, { learning }, { size: 1, ttl: retryAfterMs });
  return { learning };
}

/** Others may be waiting for it too, so one asker's Stop does not end it. */
async function learn({ actor, runId }: Errand, opening: Opening, table: TableKey): Promise<Profile | undefined> {
  const granted = opening.grant.tables.get(table);
  if (granted && isFiltered(granted)) return learnProfile({ actor, runId }, opening, granted.table);
  const whole = await openingOf(systemActor, opening.source);
  return granted && whole && learnProfile({ actor: systemActor }, whole, granted.stored);
}

function visiblePart(profile: Profile | undefined, { grant }: Opening, table: TableKey): Profile | undefined {
  const granted = grant.tables.get(table);
  return profile && granted && new Map([...profile].filter(([column]) => isPlainlyVisible(granted, column)));
}
