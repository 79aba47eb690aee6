import type { Dialect, Table } from "@/lib/sources/catalog";
import { quoteName } from "./quote";

export function quotePath({ schema, name }: Pick<Table, "schema" | "name">, dialect: Dialect): string {
  return `${quoteName(schema, dialect)}.${quoteName(name, dialect)}`;
}
