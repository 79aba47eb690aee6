import type { OutlineTable } from "@/lib/access/outline";
import type { Edit } from "./edit-rules";
import type { Rules } from "./rules";

/** The source that is being edited, as each part of the data tab gets it. */
export type SourceDraft = { tables: OutlineTable[]; rules: Rules; apply: (edit: Edit) => void };

/** The first few names, for a sentence. */
export function someOf(names: string[]): string {
  return [...names.slice(0, 6), ...(names.length > 6 ? ["…"] : [])].join(", ");
}
