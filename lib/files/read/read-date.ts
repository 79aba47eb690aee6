import { format } from "numfmt";
import type { Readings } from "./sheet";

const iso = "[12]\\d{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30))";
export const isoDay = new RegExp(`^${iso}$`);
export const isoMoment = new RegExp(`^${iso}[ T](?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d$`);

const clock =
  /^(?<early>[上下]午)? ?(?<hour>\d\d?)[:时](?<minute>[0-5]\d)分?(?::?(?<second>[0-5]\d(?:[.,]\d{1,9})?)秒?)? ?(?<late>[ap]m)? ?(?<zone>Z|UTC|GMT|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?)?$/i;
const dayAndTime = /^(.+?)(?:(?:,? |T|(?<=日))((?:[上下]午 ?)?\d\d?[:时]\d.*))?$/;
const yearFirst = /^(\d{4}) ?(?:([-/.])(\d\d?)\2(\d\d?)|年 ?(\d\d?) ?月 ?(\d\d?) ?[日号])$/;
const yearLast = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const dayThenName = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const nameThenDay = /^([a-z]{3,9})\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/i;
const weekday = /^(?:mon|tues?|wed|thu|fri|sat|sun)[a-z]*,? | ?\(?(?:星期|周)[一二三四五六日天]\)?/i;
const months = "january february march april may june july august september october november december".split(" ");

/** Reads a date, and any time after it. Digits alone are a date only if `isExpected`. */
export function readDate(cell: string, isExpected = false): Readings {
  if (cell.length > 60) return {};
  const text = cell.normalize("NFKC").replace(weekday, "");
  if (isExpected && /^[2-6]\d{4}(\.\d+)?$/.test(text)) return { serial: dateOfSerial(Number(text)) };
  const spelt = isExpected ? text.replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3") : text;
  const [, day = "", timeText] = dayAndTime.exec(spelt) ?? [];
  const time = timeText && timeOf(timeText);
  if (timeText && !time) return {};
  const at = (year = "", month: string | number = "", date = ""): string | undefined => {
    const found = dayOf(year, Number(month), Number(date));
    return found && time ? `${found} ${time}` : found;
  };

  let match = yearFirst.exec(day);
  if (match) return inAnyOrder(at(match[1], match[3] ?? match[5], match[4] ?? match[6]));
  match = dayThenName.exec(day);
  if (match) return inAnyOrder(at(match[3], monthOf(match[2]), match[1]));
  match = nameThenDay.exec(day);
  if (match) return inAnyOrder(at(match[3], monthOf(match[1]), match[2]));
  const [, first = "", mark, second, last = ""] = yearLast.exec(day) ?? [];
  // With points the day always comes first, and 1.2.10 is a version.
  if (mark === ".") return last.length === 4 || day.length === 8 ? { "day-first": at(last, second, first) } : {};
  return {
    "day-first": at(last, second, first),
    "month-first": at(last, first, second),
    "year-first": first.length === 2 && last.length === 2 ? at(first, second, last) : undefined,
  };
}

/** 12:30 could as well be minutes and seconds, or a score, so it is a time only if `isDeclared`. */
export function readTime(cell: string, isDeclared = false): Readings {
  const time = isDeclared || /:.*:|m$/i.test(cell) ? timeOf(cell) : undefined;
  return time && !/[-+]/.test(time) ? { time } : {};
}

/** A spreadsheet's count of days since 1900. */
export function dateOfSerial(serial: number): string {
  return format("yyyy-mm-dd hh:mm:ss.000", serial).replace(/( 00:00:00)?\.000$/, "");
}

function inAnyOrder(value: string | undefined): Readings {
  return { "day-first": value, "month-first": value, "year-first": value };
}

function monthOf(name = ""): number {
  return months.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function dayOf(yearText: string, month: number, day: number): string | undefined {
  const century = Number(yearText) < 50 ? "20" : "19";
  const year = yearText.length === 2 ? century + yearText : yearText;
  const isReal = Number(year) > 0 && month >= 1 && month <= 12 && day >= 1;
  if (!isReal || day > new Date(Date.UTC(Number(year), month, 0)).getUTCDate()) return undefined;
  return `${year}-${twoDigits(month)}-${twoDigits(day)}`;
}

function timeOf(text: string): string | undefined {
  const { early, hour, minute, second = "00", late, zone = "" } = clock.exec(text)?.groups ?? {};
  const half = early ?? late;
  if (!hour || Number(hour) > (half ? 12 : 23)) return undefined;
  const hours = half ? (Number(hour) % 12) + (/^[下p]/i.test(half) ? 12 : 0) : Number(hour);
  return `${twoDigits(hours)}:${minute}:${second.replace(",", ".")}${zone.replace(/^[a-z]+$/i, "+00")}`;
}

function twoDigits(number: number): string {
  return String(number).padStart(2, "0");
}
