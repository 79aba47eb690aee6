import type { SourceGrant } from "@/lib/access/grant";
import { singleton } from "@/lib/singleton";
import { type TableKey, tableKey } from "@/lib/sources/catalog";
import { proseOf } from "./prose-of";
import type { Skill } from "./skill";
import { nameTerm, tableTerms, type Vocabulary, vocabularyOf } from "./vocabulary";

const tableNames = singleton("table-names", () => new WeakMap<SourceGrant, Vocabulary>());

/** The tables that a skill's text names, with the columns that it names of these and of the `declared` ones. */
export function namedInProse(skill: Skill, grant: SourceGrant, declared: TableKey[]): [TableKey, string[]][] {
  const prose = proseOf(skill);
  const tables = tableNamesOf(grant)(prose).flatMap((name) => keyOf(name, grant) ?? []);
  return [...new Set([...declared, ...tables])].flatMap((key): [TableKey, string[]][] => {
    const columns = grant.tables.get(key)?.table.columns.map(({ name }) => nameTerm(name));
    return columns ? [[key, vocabularyOf(columns, { ignoresCase: true })(prose)]] : [];
  });
}

function tableNamesOf(grant: SourceGrant): Vocabulary {
  const known = tableNames().get(grant);
  if (known) return known;
  const terms = [...grant.tables.values()].flatMap(({ table }) => tableTerms(table));
  const vocabulary = vocabularyOf(terms, { ignoresCase: true });
  tableNames().set(grant, vocabulary);
  return vocabulary;
}

function keyOf(name: string, { searchPath, tables }: SourceGrant): TableKey | undefined {
  return [name, ...searchPath.map((schema) => tableKey({ schema, name }))].find((key) => tables.has(key));
}
