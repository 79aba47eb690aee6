import type { SourceGrant } from "@/lib/access/grant";
import { type CheckContext, check } from "@/lib/sql/checker/check";
import type { Finding } from "@/lib/sql/checker/finding";
import { quoteName } from "@/lib/sql/quote";
import { validate } from "@/lib/sql/validator/validate";
import type { GrantedDatabase } from "./granted-database";

export type Checked = { findings: Finding[]; probes: string[]; failedProbes: string[] };

/** Checks a query with its probes run on a real database, through the validator, and says which probes it made. */
export async function checkOn(
  database: GrantedDatabase,
  grant: SourceGrant,
  sql: string,
  overrides: Partial<CheckContext> = {},
): Promise<Checked> {
  const verdict = await validate(sql, grant, { maxRows: 100 });
  if (!verdict.ok) throw new Error(`Refused: ${verdict.refusal.message}`);
  const probes: string[] = [];
  const failedProbes: string[] = [];
  const findings = await check(verdict.query, {
    grant,
    mustFilterOn: [],
    async probe(text) {
      const { rows, error, refusal } = await database.guarded(text, grant, 200);
      probes.push(text);
      if (!rows) failedProbes.push(`${text}: ${error ?? refusal?.message}`);
      return rows;
    },
    async storedValues(key, column) {
      const table = grant.tables.get(key)?.table;
      const [schema, name, values] = [table?.schema, table?.name, column].map((part) =>
        quoteName(part ?? "", grant.dialect),
      );
      const { rows, truncated } = await database.guarded(
        `SELECT DISTINCT ${values} FROM ${schema}.${name}`,
        grant,
        200,
      );
      return rows && { values: rows.flat().filter((value) => value !== null), complete: !truncated };
    },
    ...overrides,
  });
  return { findings, probes, failedProbes };
}
