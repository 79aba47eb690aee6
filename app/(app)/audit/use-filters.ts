import { useSearchParams } from "next/navigation";
import { withQuery } from "@/app/_ui/with-query";

/** What a click on a chart or a row can narrow the list to. Each shows as a chip. */
export const chipNames = ["user", "role", "skill", "source", "reads", "rule"] as const;

type Name =
  (typeof chipNames)[number] | "q" | "kind" | "outcome" | "routine" | "period" | "from" | "to" | "show" | "by";

export type Filters = Partial<Record<Name, string>>;
export type SetFilters = (changes: Filters) => void;

/** The page's state lives in its address, so that a view can be shared and Back undoes a click. */
export function useFilters(): [Filters, SetFilters] {
  const filters: Filters = Object.fromEntries(useSearchParams());

  function setFilters(changes: Filters): void {
    const current = Object.fromEntries(new URLSearchParams(location.search));
    history.pushState(null, "", withQuery(location.pathname, { ...current, ...changes }));
  }

  return [filters, setFilters];
}
