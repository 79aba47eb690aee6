/** A day as YYYY-MM-DD, which sorts as text. */
export type Day = string;
export type Unit = "day" | "week" | "month" | "quarter" | "year";

const monthsIn = { month: 1, quarter: 3, year: 12 };

export function todayIn(timeZone: string | undefined): Day {
  return new Date().toLocaleDateString("sv-SE", { timeZone });
}

/** Months and days past their range carry over. */
export function dayOf(year: number, month: number, day = 1): Day {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

/** A month after 31 January is the last of February. */
export function add(start: Day, amount: number, unit: Unit): Day {
  const [year = 0, month = 1, day = 1] = start.split("-").map(Number);
  if (unit === "day" || unit === "week") return dayOf(year, month, day + amount * (unit === "week" ? 7 : 1));
  const target = month + amount * monthsIn[unit];
  const daysInMonth = Number(dayOf(year, target + 1, 0).slice(8));
  return dayOf(year, target, Math.min(day, daysInMonth));
}

/** Weeks begin on Monday, and quarters and years are counted from `firstMonth`. */
export function startOf(unit: Unit, within: Day, firstMonth: number): Day {
  if (unit === "day") return within;
  if (unit === "week") return add(within, -((new Date(within).getUTCDay() + 6) % 7), "day");
  const [year = 0, month = 1] = within.split("-").map(Number);
  return dayOf(year, month - ((month - firstMonth + 12) % monthsIn[unit]));
}
