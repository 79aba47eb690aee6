import type { TableGrant } from "@/lib/access/grant";
import type { TableRules } from "@/lib/access/role";
import type { Catalog, Dialect, TableKey } from "@/lib/sources/catalog";
import { checkRowFilter } from "@/lib/sql/row-filter";
import { type Assignment, assign, guardedColumns, restricts, withheldColumns } from "./assignments";
import { exposureFinder } from "./exposure";
import { followedKeys, tableGrantOf } from "./table-grant";

export type PolicyProblem = {
  table: TableKey;
  /** "broken": the rules do not fit the catalog. "left-out": a wildcard passes it over. "unreviewed": it is new. */
  kind: "broken" | "left-out" | "unreviewed";
  message: string;
};

export type ResolvedPolicy = { tables: Map<TableKey, TableGrant>; problems: PolicyProblem[] };

/**
 * The tables that a role's rules open in today's catalog, and why any other that they name is closed. The same
 * judgement refuses a policy when it is saved, and closes a table when the database changes under a saved one.
 */
export async function resolvePolicy(
  rulesByKey: Record<string, TableRules>,
  catalog: Catalog,
  reviewedColumns: Record<string, string[]> | undefined,
): Promise<ResolvedPolicy> {
  const assignments = assign(rulesByKey, catalog, reviewedColumns);
  const exposureOf = Object.values(rulesByKey).some(restricts) ? exposureFinder(assignments, catalog) : undefined;
  const vanished = vanishedRestriction(rulesByKey, assignments);
  const tables = new Map<TableKey, TableGrant>();
  const problems: PolicyProblem[] = [];
  const close = (table: TableKey, kind: PolicyProblem["kind"], reason: string): void => {
    problems.push({ table, kind, message: `${table}: ${reason}.` });
  };

  for (const key of Object.keys(rulesByKey)) {
    if (!key.endsWith(".*") && !assignments.has(key)) close(key, "broken", "there is no such table");
  }
  for (const [key, assignment] of assignments) {
    const fault = await faultOf(assignment, catalog.dialect);
    const exposure = exposureOf?.(assignment);
    if (exposureOf && !assignment.reviewed)
      close(key, "unreviewed", "it is new, and stays closed until the role is saved");
    else if (fault) close(key, "broken", fault);
    else if (exposure) close(key, assignment.byWildcard ? "left-out" : "broken", exposure);
    else if (vanished && assignment.table.reads) close(key, "left-out", `it may show what ${vanished} held`);
    else tables.set(key, tableGrantOf(assignment));
    const unreviewed = tables.has(key) ? unreviewedColumns(assignment) : [];
    if (unreviewed.length > 0)
      close(key, "unreviewed", `${unreviewed.join(", ")} stays hidden until the role is saved`);
  }
  for (const key of strandedFollowers(tables)) {
    close(key, "broken", `it follows ${tables.get(key)?.follows?.table}, which is not granted or leads in a circle`);
    tables.delete(key);
  }
  return { tables, problems };
}

/** The tables whose chain of `follows` does not end at an open table. */
export function strandedFollowers(tables: Map<TableKey, TableGrant>): TableKey[] {
  const isAnchored = (key: TableKey, steps: number): boolean => {
    const grant = tables.get(key);
    return grant !== undefined && steps < 20 && (!grant.follows || isAnchored(grant.follows.table, steps + 1));
  };
  return [...tables.keys()].filter((key) => !isAnchored(key, 0));
}

/** A restricted table that was renamed is still read by its views, under a name that no rule covers. */
function vanishedRestriction(
  rulesByKey: Record<string, TableRules>,
  assignments: Map<TableKey, Assignment>,
): TableKey | undefined {
  return Object.entries(rulesByKey).find(
    ([key, rules]) => !key.endsWith(".*") && !assignments.has(key) && restricts(rules),
  )?.[0];
}

async function faultOf(assignment: Assignment, dialect: Dialect): Promise<string | undefined> {
  const { table, rules } = assignment;
  const missing = guardedColumns(rules).find((name) => !table.columns.some((column) => column.name === name));
  if (missing) return `there is no column ${missing}`;
  if (rules.hiddenColumns?.length && table.columns.every(({ name }) => rules.hiddenColumns?.includes(name))) {
    return "every column is hidden. Leave the table out instead";
  }
  if (rules.via && !rules.follows) return "`via` needs `follows`";
  const keys = followedKeys(assignment);
  if (rules.follows && keys.length === 0) return `it has no such foreign key to ${rules.follows}`;
  if (keys.length > 1) {
    const choices = keys.map((key) => JSON.stringify(key.columns)).join(" or ");
    return `it has several foreign keys to ${rules.follows}. Set \`via\` to ${choices}`;
  }
  const filter = rules.rowFilter === undefined ? undefined : await checkRowFilter(rules.rowFilter, table, dialect);
  return filter?.ok === false ? `its row filter is not valid: ${filter.message.replace(/\.$/, "")}` : undefined;
}

function unreviewedColumns(assignment: Assignment): string[] {
  return [...withheldColumns(assignment)].filter((name) => !assignment.reviewed?.includes(name));
}
