import type { SourceGrant } from "@/lib/access/grant";
import { memoize } from "@/lib/memoize";
import { type TableKey, tableKey } from "@/lib/sources/catalog";
import { proseOf } from "./prose-of";
import type { Skill } from "./skill";
import { nameTerm, tableTerms, type Vocabulary, vocabularyOf } from "./vocabulary";

/** The tables that a skill's text names, with the columns that it names of these and of the `declared` ones. */
export function namedInProse(skill: Skill, grant: SourceGrant, declared: TableKey[]): [TableKey, string[]][] {
  const prose = proseOf(skill);
  const tables = tableNamesOf(grant)(prose).flatMap((name) => keyOf(name, grant) ?? []);
  return [...new Set([...declared, ...tables])].flatMap((key): [TableKey, string[]][] => {
    const columns = grant.tables.get(key)?.table.columns.map(({ name }) => nameTerm(name));
    return columns ? [[key, vocabularyOf(columns, { ignoresCase: true })(prose)]] : [];
  });
}

const tableNamesOf = memoize((grant: SourceGrant): Vocabulary => {
  const terms = [...grant.tables.values()].flatMap(({ table }) => tableTerms(table));
  return vocabularyOf(terms, { ignoresCase: true });
});

function keyOf(name: string, { searchPath, tables }: SourceGrant): TableKey | undefined {
  return [name, ...searchPath.map((schema) => tableKey({ schema, name }))].find((key) => tables.has(key));
}
