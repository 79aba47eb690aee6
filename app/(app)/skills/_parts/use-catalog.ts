import { useMemo } from "react";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import type { SkillCatalog } from "@/lib/authoring/skills/shapes";
import type { Dialect } from "@/lib/sources/catalog";

export type Catalog = SkillCatalog & {
  isLoading: boolean;
  error?: unknown;
  dialect?: Dialect;
  /** Columns by table, for completing SQL. */
  schema: Record<string, string[]>;
  /** Every `schema.table.column`. */
  columns: string[];
  /** For completing prose and YAML. */
  words: string[];
};

const nothing: SkillCatalog = { sources: [], tables: [], skills: [], tools: [], collections: [] };

/** What the editor's role lets them name, with the tables of one source. */
export function useCatalog(source: string | undefined): Catalog {
  const path = withQuery("/skill-catalog", { source });
  const { data, error, isLoading } = useApi<SkillCatalog>(path, { keepPreviousData: true });
  return useMemo(() => {
    const catalog = { ...(data ?? nothing), ...((isLoading || error) && { tables: [] }) };
    const entries = catalog.tables.map(({ key, columns }) => [key, columns.map(({ name }) => name)] as const);
    const columns = entries.flatMap(([key, names]) => names.map((name) => `${key}.${name}`));
    const words = [...new Set([...catalog.tables.map(({ name }) => name), ...entries.flat(2), ...columns])];
    const dialect = catalog.sources.find(({ name }) => name === source)?.dialect;
    return { ...catalog, isLoading, error, dialect, schema: Object.fromEntries(entries), columns, words };
  }, [data, error, isLoading, source]);
}
