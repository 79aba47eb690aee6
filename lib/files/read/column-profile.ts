import { AppError } from "@/lib/errors";
import { type ColumnType, dateFormats, type FileColumn, type Format, numberFormats, type Sighting } from "../data-file";
import { isoDay, isoMoment, readDate, readTime } from "./read-date";
import { currencyPattern, readNumber } from "./read-number";
import { isMissing } from "./shape-of";
import type { Readings } from "./sheet";

/** What a column's values have shown so far. */
export type Profile = Pick<FileColumn, "key" | "header" | "name" | "choice"> & {
  /** The formats that every value fits. */
  formats: Format[];
  declared?: ColumnType;
  /** Its header speaks of dates, so that 20260314 may be one. */
  expectsDates: boolean;
  values: number;
  missing: number;
  unit?: string;
  hasBareNumber: boolean;
  /** The narrowest type that holds the values, for each format in which one has been seen. */
  numberType: Record<string, ColumnType | undefined>;
  dateType?: ColumnType;
  /** For each two formats, the first value that they read differently. */
  differences: Map<string, Sighting>;
  stray?: Sighting;
  /** Matches values that would show nothing new and need no rewriting, which is nearly all of a clean file. */
  routine?: RegExp;
};

const formatsOf: Record<ColumnType, readonly Format[]> = {
  text: [],
  bigint: numberFormats,
  numeric: numberFormats,
  boolean: ["boolean"],
  date: dateFormats,
  timestamp: dateFormats,
  timestamptz: dateFormats,
  time: ["time"],
};
const nothing: Readings = {};
const wholeNumber = /^-?(?:0|[1-9]\d{0,16})$/;
const decimalNumber = /^-?(?:0|[1-9]\d{0,99})(?:\.\d{1,99})?$/;

export function startProfile(column: Pick<FileColumn, "key" | "header" | "name" | "choice">): Profile {
  const declared = column.choice?.type === "auto" ? undefined : column.choice?.type;
  const isDated = /(?:^|_)(?:date|day|datum|at|on|dob)$|^date|[^i]date$|日期|时间/.test(column.key);
  return {
    ...column,
    declared,
    formats: declared ? [...formatsOf[declared]] : [...dateFormats, ...numberFormats, "boolean", "time"],
    expectsDates: declared !== undefined || (isDated && !/(?:key|id|per_day)$/.test(column.key)),
    values: 0,
    missing: 0,
    hasBareNumber: false,
    numberType: {},
    differences: new Map(),
  };
}

/** Takes in a cell that is not empty, and gives its readings, or undefined if it is to be stored as written. */
export function observe(profile: Profile, cell: string, row: number, isNumeric = false): Readings | undefined {
  if (profile.formats.length === 0 || profile.routine?.test(cell)) return undefined;
  const readings = readingsOf(profile, cell);
  if (isNumeric && cell.includes(".")) readings["decimal-comma"] = undefined;
  let first: string | undefined;
  let isSame = true;
  for (const format of profile.formats) {
    first ??= readings[format];
    if (readings[format] === undefined || readings[format] !== first) isSame = false;
  }
  if (first === undefined && isMissing(cell)) {
    profile.missing++;
    return nothing;
  }
  profile.values++;
  if (!isSame) narrow(profile, readings, { row, text: cell });
  if (!widen(profile, readings)) giveUp(profile, { row, text: cell });
  profile.routine = routineOf(profile);
  return readings;
}

function routineOf({ formats, declared, unit, hasBareNumber, numberType, dateType }: Profile): RegExp | undefined {
  if (formats.every((format) => format.endsWith("-first"))) {
    if (dateType === "date") return isoDay;
    return dateType === "timestamp" ? isoMoment : undefined;
  }
  if (!formats.every(isNumberFormat) || !hasBareNumber || unit !== undefined) return undefined;
  const hasFractions = formats.length === 1 && formats[0] === "decimal-point" && numberType["decimal-point"];
  return hasFractions && declared !== "bigint" ? decimalNumber : wholeNumber;
}

export function isNumberFormat(format: Format | undefined): boolean {
  return format === "decimal-point" || format === "decimal-comma";
}

/** Formats are kept in their first order, so the ends tell which kinds are left. */
function readingsOf({ formats, declared, expectsDates }: Profile, cell: string): Readings {
  const first = formats[0];
  const last = formats.at(-1);
  const isDeclared = declared !== undefined;
  if (isNumberFormat(first) && isNumberFormat(last)) return readNumber(cell, isDeclared);
  if (last !== "boolean" && last !== "time" && !isNumberFormat(last)) return readDate(cell, expectsDates);
  const boolean = readBoolean(cell, isDeclared);
  if (first === "boolean" && last === "boolean") return { boolean };
  return { ...readDate(cell, expectsDates), ...readNumber(cell), ...readTime(cell, isDeclared), boolean };
}

function readBoolean(cell: string, isDeclared: boolean): string | undefined {
  if ((isDeclared ? /^(true|yes|[ty1是])$/i : /^true$/i).test(cell)) return "true";
  return (isDeclared ? /^(false|no|[fn0否])$/i : /^false$/i).test(cell) ? "false" : undefined;
}

function narrow(profile: Profile, readings: Readings, sighting: Sighting): void {
  const formats = profile.formats.filter((format) => readings[format] !== undefined);
  for (const one of formats) {
    for (const other of formats) {
      const pair = `${one} ${other}`;
      if (readings[one] !== readings[other] && !profile.differences.has(pair)) profile.differences.set(pair, sighting);
    }
  }
  profile.formats = formats;
}

/** Widens the column's type to hold the value. False if it cannot be mixed with those before it. */
function widen(profile: Profile, readings: Readings): boolean {
  const { formats, declared } = profile;
  for (const format of formats) {
    const value = readings[format] ?? "";
    if (isNumberFormat(format)) {
      if (!value.includes(".") && value.length <= 18) continue;
      if (declared === "bigint" && !/^-?\d{1,18}(\.0+)?$/.test(value)) {
        profile.formats = profile.formats.filter((other) => other !== format);
      }
      profile.numberType[format] = "numeric";
    } else if (format === formats[0] && format !== "boolean" && format !== "time") {
      const type = dateTypeOf(value);
      const before = profile.dateType ?? type;
      // A time without a zone would silently be taken for UTC.
      if ((type === "timestamptz") !== ((declared ?? before) === "timestamptz")) return false;
      profile.dateType = before === "date" ? type : before;
    }
  }
  return profile.formats.length > 0 && (!isNumberFormat(formats.at(-1)) || sharesUnit(profile, readings));
}

function dateTypeOf(value: string): ColumnType {
  if (value.length === 10) return "date";
  return /:\d\d(\.\d+)?[-+]/.test(value) ? "timestamptz" : "timestamp";
}

/** A currency sign is often written on the first row alone, but 50% and 0.5, or 2万 and 2, are not to be mixed. */
function sharesUnit(profile: Profile, { unit, "decimal-point": value }: Readings): boolean {
  if (unit !== undefined && (profile.unit ?? unit) !== unit) return false;
  profile.unit ??= unit;
  if (unit === undefined && !profile.hasBareNumber) profile.hasBareNumber = Number(value) !== 0;
  return !profile.hasBareNumber || profile.unit === undefined || currencyPattern.test(profile.unit);
}

function giveUp(profile: Profile, { row, text }: Sighting): void {
  profile.formats = [];
  profile.stray = { row, text: text.slice(0, 100).toWellFormed() };
  if (!profile.declared) return;
  const message = `Column "${profile.name}" cannot be ${profile.declared}: row ${row} has "${profile.stray.text}".`;
  throw new AppError("invalid", message, "Correct the value, or choose another type for the column.");
}
