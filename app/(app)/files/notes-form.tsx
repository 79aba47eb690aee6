"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { Table, TableHead, Td } from "@/app/_ui/table";
import { entryOf, type Notes, type StoredTable } from "@/lib/files/data-file";
import { fileMessages } from "./messages";
import { ColumnRemarks, RowRemarks } from "./remarks";

type NotesProps = { path: string; tables: StoredTable[]; onSaved: () => Promise<unknown> };

/** A file's tables, with their units and definitions. Only what is edited is sent. */
export function NotesForm({ path, tables, onSaved }: NotesProps): ReactNode {
  const [notes, setNotes] = useState<Notes>({});

  return (
    <DialogForm onSubmit={() => api("PATCH", path, { tables: notes }).then(onSaved)}>
      {tables.map((table) => (
        <TableNotes
          key={table.table}
          table={table}
          notes={entryOf(notes, table.table) ?? {}}
          onChange={(changed) => setNotes({ ...notes, [table.table]: changed })}
        />
      ))}
    </DialogForm>
  );
}

type TableProps = { table: StoredTable; notes: Notes[string]; onChange: (notes: Notes[string]) => void };

function TableNotes({ table, notes, onChange }: TableProps): ReactNode {
  const t = useText(fileMessages);
  const note = (name: string, change: { unit?: string; definition?: string }): void =>
    onChange({ ...notes, columns: { ...notes.columns, [name]: { ...entryOf(notes.columns, name), ...change } } });
  return (
    <section className="flex flex-col gap-2">
      <h3 className="wrap-anywhere font-medium">
        <span className="text-muted">{table.schema}.</span>
        {table.table} · {t("rows", { count: table.rowCount })}
      </h3>
      <Field label={t("notes.table", { name: table.table })}>
        <Input
          maxLength={300}
          defaultValue={table.definition}
          onChange={({ target }) => onChange({ ...notes, definition: target.value })}
        />
      </Field>
      <Table label={table.table}>
        <TableHead columns={[t("column"), t("type"), t("notes.unit"), t("notes.definition")]} />
        <tbody>
          {table.columns.map((column) => (
            <tr key={column.key}>
              <Td className="py-1.5">
                {column.name}
                <ColumnRemarks column={column} />
              </Td>
              <Td className="whitespace-nowrap py-1.5 text-muted">{t(`types.${column.type}`)}</Td>
              <Td className="w-32 min-w-24 py-1.5 pr-0">
                <Input
                  aria-label={t("notes.unitOf", { name: column.name })}
                  maxLength={40}
                  defaultValue={column.unit ?? column.writtenUnit}
                  onChange={({ target }) => note(column.name, { unit: target.value })}
                />
              </Td>
              <Td className="w-1/2 min-w-48 py-1.5">
                <Input
                  aria-label={t("notes.definitionOf", { name: column.name })}
                  maxLength={300}
                  defaultValue={column.definition}
                  onChange={({ target }) => note(column.name, { definition: target.value })}
                />
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
      <RowRemarks table={table} />
    </section>
  );
}
