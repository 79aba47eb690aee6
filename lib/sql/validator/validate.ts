import type { SourceGrant } from "@/lib/access/grant";
import { type TableKey, tableKey } from "@/lib/sources/catalog";
import type { Query } from "../query";
import { loadFrontEnd } from "./front-end";
import { checkText } from "./limits";
import { applyPolicy } from "./policy/apply-policy";
import { attempt, type Refusal } from "./refusal";
import { resolveQuery } from "./resolve-query";
import { rootScope, type TableUse } from "./scope";

export type TableRead = { table: TableKey; columns: string[] };

export type Verdict =
  | {
      ok: true;
      /** The only text that may run: the policy is in it, and a limit of one row past `maxRows` where one can go. */
      sql: string;
      /** The query as it was written. */
      query: Query;
      reads: TableRead[];
    }
  | { ok: false; refusal: Refusal };

/** Decides whether a text is one SELECT that stays within a grant, and rewrites it to obey the grant's policy. */
export async function validate(sql: string, grant: SourceGrant, options: { maxRows: number }): Promise<Verdict> {
  const frontEnd = await loadFrontEnd(grant.dialect);
  return attempt(() => {
    checkText(sql);
    const statement = frontEnd.parse(sql);
    const scope = rootScope(grant);
    const query = resolveQuery(statement.syntax, scope);
    applyPolicy(scope.context, frontEnd);
    statement.limit(options.maxRows + 1);
    return { ok: true, sql: statement.print(), query, reads: readsOf(scope.context.uses) };
  });
}

function readsOf(uses: TableUse[]): TableRead[] {
  const positions = new Map(uses.map((use) => [use.relation.table, new Set<number>()]));
  for (const use of uses) {
    for (const index of use.read) positions.get(use.relation.table)?.add(index);
  }
  return [...positions].map(([table, read]) => ({
    table: tableKey(table),
    columns: table.columns.filter((_, index) => read.has(index)).map((column) => column.name),
  }));
}
