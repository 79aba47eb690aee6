"use client";

import { MessageSquare, Replace } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { DeleteButton } from "@/app/_ui/delete-button";
import { Dialog } from "@/app/_ui/dialog";
import { IconButton } from "@/app/_ui/icon-button";
import { Td } from "@/app/_ui/table";
import { useDateTime } from "@/app/_ui/use-date-time";
import { withQuery } from "@/app/_ui/with-query";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { ListedFile } from "@/lib/files/data-file";
import { fileMessages } from "./messages";
import { NotesForm } from "./notes-form";

type RowProps = { file: ListedFile; onReplace: () => void; onChanged: () => Promise<unknown> };

const mostNamed = 3;

export function FileRow({ file, onReplace, onChanged }: RowProps): ReactNode {
  const t = useText(fileMessages);
  const dateTime = useDateTime();
  const router = useRouter();
  const { can } = useViewer();
  const [showsNotes, setShowsNotes] = useState(false);
  const { name, tables, owner, isOwn, uploadedAt } = file;
  const path = withQuery(`/files/${encodeURIComponent(name)}`, { schema: tables[0]?.schema });
  return (
    <tr>
      <Td className="wrap-anywhere">
        <button type="button" className="link text-left font-medium" onClick={() => setShowsNotes(true)}>
          {name}
        </button>
        {!isOwn && <p className="text-muted text-xs">{owner}</p>}
        <Dialog
          open={showsNotes}
          onOpenChange={setShowsNotes}
          title={name}
          description={t("notes.hint")}
          className="max-w-4xl"
        >
          <NotesForm path={path} tables={tables} onSaved={() => onChanged().then(() => setShowsNotes(false))} />
        </Dialog>
      </Td>
      <Td className="wrap-anywhere max-sm:hidden">
        {tables.slice(0, mostNamed).map(({ table, rowCount }) => (
          <p key={table}>
            {table} <span className="ml-1 whitespace-nowrap text-muted">{t("rows", { count: rowCount })}</span>
          </p>
        ))}
        {tables.length > mostNamed && (
          <p className="text-muted">{t("list.more", { count: tables.length - mostNamed })}</p>
        )}
      </Td>
      <Td className="whitespace-nowrap text-muted max-md:hidden">{dateTime(uploadedAt)}</Td>
      <Td className="w-0 whitespace-nowrap text-right">
        {isOwn && can("ask") && (
          <IconButton
            label={t("list.ask", { name })}
            onClick={() => router.push(withQuery("/", { source: `files/${name}` }))}
          >
            <MessageSquare />
          </IconButton>
        )}
        {isOwn && (
          <IconButton label={t("list.replace", { name })} onClick={onReplace}>
            <Replace />
          </IconButton>
        )}
        <DeleteButton
          label={t("list.delete", { name })}
          title={t("list.deleteTitle", { name })}
          description={t("list.deleteHint")}
          onConfirm={() => api("DELETE", path).then(onChanged)}
        />
      </Td>
    </tr>
  );
}
