import { useFormatter } from "next-intl";

/** Puts milliseconds as "40 ms" or "2.3 sec", in the reader's language. */
export function useDuration(): (ms: number) => string {
  const format = useFormatter();
  return (ms) =>
    ms < 1000
      ? format.number(Math.round(ms), { style: "unit", unit: "millisecond" })
      : format.number(ms / 1000, { style: "unit", unit: "second", maximumFractionDigits: 1 });
}
