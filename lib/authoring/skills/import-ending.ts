import { isAppError } from "@/lib/errors";
import { errorAt } from "@/lib/skills/problems";
import type { Imported } from "./shapes";

export type Ending = Omit<Imported, "name" | "from" | "notes"> & { notes?: string[] };

/** One skill's refusal does not stop an import. */
export function orRefused(importing: Promise<Ending>): Promise<Ending> {
  return importing.catch((error: unknown) => {
    if (!isAppError(error) || error.code === "unavailable") throw error;
    return { outcome: "refused", problems: [errorAt("SKILL.md", 1, error.message)] };
  });
}
