import { useSyncExternalStore } from "react";
import { ceilTo, dayMs, floorTo, hourMs } from "@/lib/audit/measures";
import type { Period } from "@/lib/audit/overview";
import type { Filters } from "./use-filters";

export const presets = { "24h": 1, "7d": 7, "30d": 30, "90d": 90, "365d": 365 };
export type Preset = keyof typeof presets;

export function presetOf({ period, from, to }: Filters): Preset | "custom" {
  if (Date.parse(from ?? "") < Date.parse(to ?? "")) return "custom";
  return period && Object.hasOwn(presets, period) ? (period as Preset) : "7d";
}

/** In whole hours, as the sums are kept. Undefined on the server, which knows neither the reader's clock nor zone. */
export function usePeriod(filters: Filters): Period | undefined {
  const nextHour = useSyncExternalStore(
    everyMinute,
    () => floorTo(Date.now(), hourMs) + hourMs,
    () => undefined,
  );
  if (nextHour === undefined) return undefined;
  const preset = presetOf(filters);
  if (preset === "custom") return wholeHours(Date.parse(filters.from ?? ""), Date.parse(filters.to ?? ""));
  const midnight = new Date(nextHour - 1).setHours(24, 0, 0, 0);
  const to = preset === "24h" ? nextHour : ceilTo(midnight, hourMs);
  return wholeHours(to - presets[preset] * dayMs, to);
}

export function wholeHours(from: number, to: number): Period {
  return { from: new Date(floorTo(from, hourMs)).toISOString(), to: new Date(ceilTo(to, hourMs)).toISOString() };
}

/** A time as a `datetime-local` input spells it. */
export function localInput(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function everyMinute(notify: () => void): () => void {
  const timer = setInterval(notify, 60_000);
  return () => clearInterval(timer);
}
