import { useWorkspace } from "../_draft/workspace";

/** Every `schema.table.column` of the skill's tables, or of the whole source while it names none. */
export function useOwnColumns(): string[] {
  const { yaml, catalog } = useWorkspace();
  const tables = yaml.keys(["tables"]);
  if (tables.length === 0) return catalog.columns;
  return tables.flatMap((table) => catalog.schema[table]?.map((column) => `${table}.${column}`) ?? []);
}
