import type { SourceGrant } from "@/lib/access/grant";
import type { TableKey } from "@/lib/sources/catalog";

export type CheckContext = {
  grant: SourceGrant;
  mustFilterOn: { table: TableKey; column: string; because?: string }[];
  /** Runs as the asker, with a short timeout and at most 200 rows. Undefined if it failed or timed out. */
  probe(sql: string): Promise<(string | null)[][] | undefined>;
  /** A sample as the asker may see it. It may be stale, so an absence is confirmed with a probe. */
  storedValues(table: TableKey, column: string): Promise<{ values: string[]; complete: boolean } | undefined>;
};
