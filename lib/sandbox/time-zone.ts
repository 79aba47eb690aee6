import type { SourceGrant, TableGrant } from "@/lib/access/grant";
import type { Column, TableKey } from "@/lib/sources/catalog";
import { hasOneOffset } from "@/lib/sources/utc-offset";
import type { Finding } from "@/lib/sql/checker/finding";
import type { Opening } from "./grants";
import type { Validated } from "./guarded-query";

const readsTheClock = /\b(now|today|age|sysdate|cur(date|time)|current_(date|time\w*)|localtime\w*|\w+_timestamp)\b/i;
const convertsTime = /\b(from_unixtime|unix_timestamp|to_timestamp|timestamptz|time zone)\b/i;

/** Whether a query is right in the asker's time zone. If not, it has to run in the database's own. */
export function canRunIn(timeZone: string, { source, grant }: Opening, validated: Validated): boolean {
  if (validated.reads.some(({ table }) => filterMovesWithZone(table, grant))) return false;
  if (!source.catalog.lacksTimeZones || hasOneOffset(timeZone)) return true;
  // The zone's present offset stands in for it, which is right for the clock but not for a moment in another season.
  return !convertsTime.test(validated.sql) && !readsMoments(validated, grant);
}

export function zoneCaveat(timeZone: string): Finding {
  const message = `Dates and times here are in the database's own time zone, which may differ from ${timeZone}.`;
  return { rule: "time-zone", severity: "warning", message };
}

/** The asker chooses the zone, so it must not decide which rows a filter such as `day < current_date` lets through. */
function filterMovesWithZone(table: TableKey, grant: SourceGrant): boolean {
  const granted = grant.tables.get(table);
  if (!granted) return false;
  return movesWithZone(granted) || (granted.follows !== undefined && filterMovesWithZone(granted.follows.table, grant));
}

function movesWithZone({ rowFilter, stored }: TableGrant): boolean {
  if (rowFilter === undefined) return false;
  const filter = rowFilter.toLowerCase();
  const namesTimestamp = ({ kind, name }: Column): boolean =>
    kind === "timestamp" && filter.includes(name.toLowerCase());
  return readsTheClock.test(filter) || convertsTime.test(filter) || stored.columns.some(namesTimestamp);
}

/** MySQL shows a TIMESTAMP in the session's zone, and a DATETIME as it is. A view may convert one unseen. */
function readsMoments({ reads }: Validated, grant: SourceGrant): boolean {
  return reads.some(({ table, columns }) => {
    const stored = grant.tables.get(table)?.stored;
    const isMoment = ({ name, type }: Column): boolean => type.startsWith("timestamp") && columns.includes(name);
    return stored?.kind === "view" || stored?.columns.some(isMoment);
  });
}
