"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Table, TableHead, Td } from "@/app/_ui/table";
import type { Table as CatalogTable } from "@/lib/sources/catalog";
import { sourceMessages } from "../messages";

export function ColumnTable({ table, label }: { table: CatalogTable; label: string }): ReactNode {
  const t = useText(sourceMessages);
  return (
    <Table label={label}>
      <TableHead columns={[t("browse.column"), t("browse.type"), t("browse.keys"), t("browse.comment")]} />
      <tbody>
        {table.columns.map((column) => (
          <tr key={column.name} className="align-baseline">
            <Td className="font-medium">{column.name}</Td>
            <Td className="text-xs">
              <span className="font-mono">{column.type}</span>
              {!column.nullable && <span className="ml-2 whitespace-nowrap text-muted">{t("browse.notNull")}</span>}
              {column.enumValues && !column.type.startsWith("enum(") && (
                <p className="text-muted">{column.enumValues.join(" · ")}</p>
              )}
            </Td>
            <Td>
              <Keys table={table} column={column.name} />
            </Td>
            <Td className="text-muted">{column.comment}</Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Keys({ table, column }: { table: CatalogTable; column: string }): ReactNode {
  const t = useText(sourceMessages);
  const uniques = table.uniqueKeys
    .filter((key) => key.includes(column))
    .map((key) => (key.length === 1 ? t("browse.unique") : `${t("browse.unique")} (${key.join(", ")})`));
  const targets = table.foreignKeys
    .filter((key) => key.columns.includes(column))
    .map((key) => `→ ${key.table}.${key.references[key.columns.indexOf(column)]}`);
  return (
    <span className="flex flex-wrap gap-1">
      {table.primaryKey.includes(column) && <Badge tone="accent">{t("browse.primary")}</Badge>}
      {[...new Set([...uniques, ...targets])].map((key) => (
        <Badge key={key}>{key}</Badge>
      ))}
    </span>
  );
}
