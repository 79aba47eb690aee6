import { useFormatter } from "next-intl";

const style = { dateStyle: "medium", timeStyle: "short" } as const;

/** Puts a moment, or the span between two, to the minute, in the reader's language and zone. */
export function useDateTime(): (from: string, to?: string) => string {
  const format = useFormatter();
  return (from, to) =>
    to ? format.dateTimeRange(new Date(from), new Date(to), style) : format.dateTime(new Date(from), style);
}
