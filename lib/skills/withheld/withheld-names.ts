import type { SourceGrant } from "@/lib/access/grant";
import type { Opening } from "@/lib/sandbox/grants";
import { singleton } from "@/lib/singleton";
import { type Table, type TableKey, tableKey } from "@/lib/sources/catalog";
import type { Source } from "@/lib/sources/source";
import { nameTerm, type Term, tableTerms, type Vocabulary, vocabularyOf } from "../vocabulary";

/** A source with the asker's grant, if they have one there. */
export type Sight = Pick<Opening, "source"> & Partial<Opening>;

type Names = { closed: Map<TableKey, Table>; visible: Set<string>; vocabulary: Vocabulary };

const known = singleton("withheld-names", () => new WeakMap<SourceGrant | Source["catalog"], Names>());

/**
 * The tables and columns of a source that do not exist for the asker. The columns of a closed table count only if the
 * skill uses that table, or every `name` and `count` in its SQL would be some closed table's column.
 */
export function withheldNames(sight: Sight, used: TableKey[]): Vocabulary[] {
  const { closed, visible, vocabulary } = namesIn(sight);
  const terms = used
    .flatMap((key) => closed.get(key) ?? [])
    .flatMap(({ name, columns }) => [unmistakable(name), ...columns.map((column) => nameTerm(column.name))]);
  return [vocabulary, vocabularyBut(visible, terms)];
}

function namesIn({ source: { catalog }, grant }: Sight): Names {
  const cached = known().get(grant ?? catalog);
  if (cached) return cached;
  const granted = [...(grant?.tables.values() ?? [])];
  const closed = catalog.tables.filter((table) => !grant?.tables.has(tableKey(table)));
  const hidden = granted.flatMap(({ table, stored, hidesColumns }) =>
    (hidesColumns ? stored.columns : [])
      .filter(({ name }) => !table.columns.some((column) => column.name === name))
      .flatMap(({ name }) => [name, `${table.name}.${name}`]),
  );
  const visible = new Set(
    granted
      .flatMap(({ table }) => [table.schema, table.name, ...table.columns.map(({ name }) => name)])
      .map((name) => name.toLowerCase()),
  );
  const terms = [...hidden.map(unmistakable), ...closed.flatMap(tableTerms)];
  const names = {
    closed: new Map(closed.map((table) => [tableKey(table), table])),
    visible,
    vocabulary: vocabularyBut(visible, terms),
  };
  known().set(grant ?? catalog, names);
  return names;
}

function vocabularyBut(visible: Set<string>, terms: Term[]): Vocabulary {
  const withheld = terms.filter(({ text }) => !visible.has(text.toLowerCase()));
  return vocabularyOf(withheld, { ignoresCase: true });
}

function unmistakable(text: string): Term {
  return { text, needsMark: false };
}
