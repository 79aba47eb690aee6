export type CsvStyle = { delimiter: "," | ";"; decimalMark: "." | "," };

const semicolonWithPoint = ["CH", "LI"];

/**
 * How Excel expects a CSV file in a locale. Where the decimal mark is a comma it splits at semicolons, and would read
 * 1.234 as a thousand and more. With no locale, it is RFC 4180.
 */
export function csvStyleFor(locale = "en"): CsvStyle {
  if (new Intl.NumberFormat([locale, "en"]).format(0.5).includes(",")) return { delimiter: ";", decimalMark: "," };
  const { region = "" } = new Intl.Locale(locale);
  return { delimiter: semicolonWithPoint.includes(region) ? ";" : ",", decimalMark: "." };
}

export function isLocaleTag(tag: string): boolean {
  try {
    new Intl.Locale(tag);
    return true;
  } catch {
    return false;
  }
}
