import type { Choices, ColumnType, FileColumn, Format } from "../data-file";
import { isNumberFormat, type Profile } from "./column-profile";
import { usualShape } from "./find-header";
import type { Layout } from "./sift-rows";

export type Planned = FileColumn & { place: number };

/** Settles each column's type and format from what its values have shown, or else asks. */
export function planColumns(profiles: Profile[], layout: Layout, choices: Choices): Planned[] {
  const proven = new Set(profiles.flatMap(({ formats }) => (formats.length === 1 ? formats : [])));
  return profiles.flatMap((profile, place): Planned[] => {
    const { key, header, name, choice, formats, values, missing, declared, stray } = profile;
    if (header === "" && values + missing === 0 && formats.length > 0 && !layout.sheet.columns) return [];
    const column = { place, key, header, name, choice };
    if (formats.length === 0 || (values === 0 && !declared)) {
      return [{ ...column, type: "text", stray: stray && isSurprising(stray.text, place, layout) ? stray : undefined }];
    }
    const wishes = [choice?.format, choices.dates, choices.numbers];
    const [wished] = wishes.flatMap((wish) => formats.filter((format) => format === wish));
    const candidates = wished ? [wished] : likeliest(profile, proven, layout.sheet.separator);
    const [format = "decimal-point"] = candidates;
    const sighting = candidates.map((other) => profile.differences.get(`${format} ${other}`)).find(Boolean);
    const question = sighting && { ...sighting, formats: distinct(candidates, profile) };
    const unit = profile.unit || layout.header.units[place] || undefined;
    const writtenUnit = isNumberFormat(format) ? unit : undefined;
    const type = declared ?? typeOf(profile, format);
    return [{ ...column, type, format, writtenUnit, question, emptied: missing || undefined }];
  });
}

/** One format if the rest of the table, or its separator, settles it. */
function likeliest({ formats, differences }: Profile, proven: Set<Format>, separator: string | undefined): Format[] {
  // 20260314 under a header that speaks of dates.
  const dates = formats.filter((format) => format.endsWith("-first"));
  const open = dates.length > 0 ? dates : formats;
  if (open.includes("serial")) return open;
  const shown = open.filter((format) => proven.has(format));
  if (shown.length === 1) return shown;
  // Programs write 1.234 for a fraction, and where commas separate fields, people write 1,234 for a thousand.
  const text = differences.get("decimal-point decimal-comma")?.text;
  const isUsual = text !== undefined && (separator === "," || (separator !== ";" && text.includes(".")));
  return isUsual && shown.length === 0 && open.includes("decimal-point") ? ["decimal-point"] : open;
}

function distinct(formats: Format[], { differences }: Profile): Format[] {
  return formats.filter((format, place) => formats.slice(0, place).every((one) => differences.has(`${one} ${format}`)));
}

function typeOf({ numberType, dateType = "date" }: Profile, format: Format): ColumnType {
  if (format === "boolean" || format === "time") return format;
  return isNumberFormat(format) ? (numberType[format] ?? "bigint") : dateType;
}

/** Whether the column would be taken for numbers or dates at a glance, and is not plainly one of codes. */
function isSurprising(stray: string, place: number, { head, header }: Layout): boolean {
  const data = head.filter((row) => row.number > header.endsAt).slice(0, 20);
  return !/^[0+]\d+$/.test(stray) && !["label", "empty"].includes(usualShape(data, place));
}
