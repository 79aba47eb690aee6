import type { Caller, Details } from "@/lib/audit/event";
import type { Entry } from "@/lib/audit/record";
import { type Catalog, tableKey } from "./catalog";
import type { Settings } from "./stored-source";

type Change = { action: string; subject: string; before?: Settings; after?: Settings };

/** What the audit log is told of a change to a source: never its credentials. */
export function sourceEntry(actor: Caller, { action, subject, before, after }: Change, more: Details = {}): Entry {
  const details = { action, subject, before: summaryOf(before), after: summaryOf(after), ...more };
  return { actor, kind: "admin", details };
}

/** So that what a role's wildcard took in can be told for any date. */
export function tableDetails({ tables }: Catalog): Details {
  return { tables: tables.filter((table) => !table.isPartition).map(tableKey) };
}

function summaryOf(settings: Settings | undefined): Details | undefined {
  if (!settings) return undefined;
  const { address, schemas, description, functions, keepValuesLocal } = settings;
  return { address, description, functions, keepValuesLocal, ...(schemas.length > 0 ? { schemas } : {}) };
}
