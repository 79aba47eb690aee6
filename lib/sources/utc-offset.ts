/** A time zone's present offset, such as `+05:30`, for a server that does not know the zone by name. */
export function utcOffset(timeZone: string): string {
  return offsetAt(offsetFormat(timeZone), Date.now());
}

/** Whether a zone has kept one offset, winter and summer, since 2000. */
export function hasOneOffset(timeZone: string): boolean {
  const format = offsetFormat(timeZone);
  const present = offsetAt(format, Date.now());
  for (let year = new Date().getFullYear(); year >= 2000; year--) {
    if ([0, 6].some((month) => offsetAt(format, Date.UTC(year, month, 15)) !== present)) return false;
  }
  return true;
}

function offsetFormat(timeZone: string): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
}

function offsetAt(format: Intl.DateTimeFormat, moment: number): string {
  const parts = format.formatToParts(moment);
  return parts.find((part) => part.type === "timeZoneName")?.value.replace("GMT", "") || "+00:00";
}
