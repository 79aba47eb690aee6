/** A calendar day, as `2031-05-01`. */
export type Day = string;

const dayMs = 86_400_000;

/** Today where the server is. */
export function localToday(): Day {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function addDays(day: Day, days: number): Day {
  return new Date(Date.parse(day) + days * dayMs).toISOString().slice(0, 10);
}

export function daysBetween(from: Day, to: Day): number {
  return (Date.parse(to) - Date.parse(from)) / dayMs;
}

/** The first day of the month that lies `months` after the day's own. */
export function monthStart(day: Day, months = 0): Day {
  return new Date(Date.UTC(Number(day.slice(0, 4)), monthOf(day) - 1 + months)).toISOString().slice(0, 10);
}

export function monthOf(day: Day): number {
  return Number(day.slice(5, 7));
}

/** A factor that is `1 + swing` in the peak month and `1 - swing` half a year later. */
export function season(day: Day, peakMonth: number, swing: number): number {
  return 1 + swing * Math.cos(((monthOf(day) - peakMonth) / 6) * Math.PI);
}
