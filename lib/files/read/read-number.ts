import Decimal from "decimal.js";
import type { Readings } from "./sheet";

const currencies = "(?:US|HK|NT|[ACRS])?\\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|SEK|NOK|DKK|PLN|INR|kr|zł";
const measures = "[%‰]|°[CF]|[km]?g|lbs?|[kcm]m|m[l2]|kWh|km/h|pcs|min|ms|hours|days|years";
const chinese = "[万亿]?(?:美?元|人次?|吨|件|台|户|个)|[万亿岁天]|公斤|千克|公里|小时";

export const unitPattern = new RegExp(`^(?:${currencies}|${measures}|${chinese})$`);
export const currencyPattern = new RegExp(`^(?:${currencies}|元)$`);

const plain = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const parts = new RegExp(
  `^(?<open>\\()?(?<sign>[-+])? ?(?<before>${currencies})? ?(?<late>[-(])? ?(?<digits>[\\d.,][\\d.,' ]*?)` +
    `(?<exponent>[eE][-+]?\\d{1,3})? ?(?<after>${currencies}|${measures}|${chinese})? ?(?<close>[-)])?$`,
);
const accountingZero = new RegExp(`^(?:(?:${currencies}) *-|- *(?:${currencies}))$`);
// The second grouping is India's: 12,34,567.
const withPoint = /^(\d*|[1-9]\d{0,2}(?:([,' ])\d{3})(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/;
const withComma = /^(\d+|[1-9]\d{0,2}(?:([.' ])\d{3})(?:\2\d{3})*)(?:,(\d+))?$/;
// 00731, a telephone number, or a part number such as 12E3.
const code = /^0\d|^\+\d{7}\d*$|^\+\d+ |^\d+[eE]\d+$/;

/** Reads a number with its sign, separators and unit. What looks like a code is one only if `isDeclared`. */
export function readNumber(cell: string, isDeclared = false): Readings {
  if (plain.test(cell) && cell.at(-4) !== ".") {
    return { "decimal-point": cell, "decimal-comma": cell.includes(".") ? undefined : cell };
  }
  if (cell.length > 100) return {};
  const written = cell.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'");
  const isZero = accountingZero.test(written);
  const text = isZero ? written.replace("-", "0").replace(/ +/g, "") : written.replace(/ {2,}/g, " ");
  const { open, sign, before, late, digits, exponent, after, close } = parts.exec(text)?.groups ?? {};
  const marks = [open, sign, late, close].join("");
  if (!digits || (before && after) || !["", "+", "-", "()"].includes(marks)) return {};
  if (!isDeclared && code.test(sign === "+" ? text : digits + (exponent ?? ""))) return {};

  function readAs(pattern: RegExp): string | undefined {
    const [matched, whole = "", , fraction] = pattern.exec(digits ?? "") ?? [];
    if (!matched) return undefined;
    const value = `${whole.replace(/\D/g, "") || 0}${fraction ? `.${fraction}` : ""}`;
    return (marks === "-" || marks === "()" ? "-" : "") + (exponent ? new Decimal(value + exponent).toFixed() : value);
  }
  return {
    "decimal-point": exponent && digits.includes(",") ? undefined : readAs(withPoint),
    "decimal-comma": exponent && digits.includes(".") ? undefined : readAs(withComma),
    unit: before ?? after,
  };
}
