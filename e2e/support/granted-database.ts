import type { Attributes } from "@/lib/access/actor";
import type { SourceGrant, TableGrant } from "@/lib/access/grant";
import { messageOf } from "@/lib/errors";
import type { Rows } from "@/lib/sources/adapter";
import { adapters } from "@/lib/sources/adapters";
import { parseAddress } from "@/lib/sources/address";
import { type Catalog, type Table, tableKey } from "@/lib/sources/catalog";
import { createCollector } from "@/lib/sources/collector";
import type { Refusal } from "@/lib/sql/validator/refusal";
import { validate } from "@/lib/sql/validator/validate";

/** `follows` names the parent table, which one of the table's foreign keys must point at. */
export type Rules = {
  hiddenColumns?: string[];
  maskedColumns?: Record<string, string>;
  rowFilter?: string;
  follows?: string;
};
export type Outcome = Partial<Rows> & { error?: string; refusal?: Refusal; ran?: string };

export type GrantedDatabase = {
  catalog: Catalog;
  /** Runs a text as it is, in the product's own kind of session. */
  run(sql: string, maxRows?: number): Promise<Outcome>;
  /** Validates a text, and runs what the validator gives. */
  guarded(sql: string, grant: SourceGrant, maxRows?: number): Promise<Outcome>;
  close(): void;
};

/** The validator and a real database with nothing between them: no store, no roles and no audit log. */
export async function openGrantedDatabase(url: string, timeoutMs = 60_000): Promise<GrantedDatabase> {
  const address = parseAddress(url);
  const connection = await adapters[address.dialect].connect(address);
  const catalog = await connection.readCatalog();

  async function run(sql: string, maxRows = 10_000): Promise<Outcome> {
    const collector = createCollector(maxRows, 100_000_000);
    try {
      await connection.read({ sql, catalog, maxRows, timeoutMs }, collector);
      return { ...collector.result(), ran: sql };
    } catch (error) {
      return { error: messageOf(error), ran: sql };
    }
  }

  async function guarded(sql: string, grant: SourceGrant, maxRows = 10_000): Promise<Outcome> {
    const verdict = await validate(sql, grant, { maxRows });
    return verdict.ok ? run(verdict.sql, maxRows) : { refusal: verdict.refusal };
  }

  return { catalog, run, guarded, close: () => connection.close() };
}

/** A key of `rules` is `schema.table`, or a table of the default schema. Without rules, every table is granted whole. */
export function grantOver(catalog: Catalog, rules?: Record<string, Rules>, attributes: Attributes = {}): SourceGrant {
  const { dialect, searchPath, ignoresTableCase } = catalog;
  const tables = new Map<string, TableGrant>();
  for (const table of catalog.tables) {
    const own = rules
      ? (rules[tableKey(table)] ?? (table.schema === searchPath[0] ? rules[table.name] : undefined))
      : {};
    if (own) tables.set(tableKey(table), tableGrant(table, own));
  }
  return { source: "test", dialect, searchPath, ignoresTableCase, tables, attributes, functions: [], hash: "" };
}

function tableGrant(stored: Table, { hiddenColumns = [], maskedColumns = {}, rowFilter, follows }: Rules): TableGrant {
  return {
    table: { ...stored, columns: stored.columns.filter((column) => !hiddenColumns.includes(column.name)) },
    hidesColumns: hiddenColumns.length > 0,
    masks: maskedColumns,
    rowFilter,
    follows: stored.foreignKeys.find((key) => key.table === `${stored.schema}.${follows}`),
    stored,
  };
}
