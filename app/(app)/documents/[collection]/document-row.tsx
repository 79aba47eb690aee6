"use client";

import { FileUp } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { DeleteButton } from "@/app/_ui/delete-button";
import { Dialog } from "@/app/_ui/dialog";
import { FileInput } from "@/app/_ui/file-input";
import { IconButton } from "@/app/_ui/icon-button";
import { Td } from "@/app/_ui/table";
import { useDateTime } from "@/app/_ui/use-date-time";
import type { ListedDocument } from "@/lib/documents/documents";
import { extensionOf } from "@/lib/documents/limits";
import { DocumentReader } from "../document-reader";
import { documentMessages } from "../messages";
import { documentPath } from "../paths";
import type { Uploads } from "./use-uploads";

/** `uploads` is given to those who may change the document. */
type RowProps = { document: ListedDocument; uploads?: Uploads; onDeleted: () => Promise<unknown> };

export function DocumentRow({ document, uploads, onDeleted }: RowProps): ReactNode {
  const t = useText(documentMessages);
  const dateTime = useDateTime();
  const { collection, name, title, date, pages, pagesWithoutText, passages, pending } = document;
  const opener = (
    <button type="button" className="link wrap-anywhere text-left font-medium">
      {title ?? name}
    </button>
  );
  return (
    <tr>
      <Td>
        <Dialog title={title ?? name} description={title && name} trigger={opener} className="max-w-3xl">
          <DocumentReader collection={collection} name={name} />
        </Dialog>
        {title && <p className="wrap-anywhere text-muted text-xs">{name}</p>}
      </Td>
      <Td className="whitespace-nowrap tabular-nums max-sm:hidden">{date}</Td>
      <Td className="text-right tabular-nums max-md:hidden">{pages}</Td>
      <Td className="whitespace-nowrap text-muted max-md:hidden" title={document.uploadedBy}>
        {dateTime(document.uploadedAt)}
      </Td>
      <Td>
        <div className="flex flex-wrap gap-1">
          {pending > 0 ? (
            <Badge>{t("list.indexing", { share: 1 - pending / passages })}</Badge>
          ) : (
            <Badge tone="success">{t("list.ready")}</Badge>
          )}
          {pagesWithoutText.length > 0 && (
            <Badge tone="warning">{t("list.withoutText", { count: pagesWithoutText.length })}</Badge>
          )}
        </div>
      </Td>
      {uploads && <RowActions document={document} uploads={uploads} onDeleted={onDeleted} />}
    </tr>
  );
}

function RowActions({ document: { collection, name }, uploads, onDeleted }: Required<RowProps>): ReactNode {
  const t = useText(documentMessages);
  const picker = useRef<HTMLInputElement>(null);

  return (
    <Td className="w-0 whitespace-nowrap">
      <FileInput
        ref={picker}
        extensions={[extensionOf(name) ?? ""]}
        onPick={([file]) => file && uploads.add(file, name)}
      />
      <IconButton label={t("list.replace", { name })} onClick={() => picker.current?.click()}>
        <FileUp />
      </IconButton>
      <DeleteButton
        label={t("list.delete", { name })}
        title={t("list.deleteTitle", { name })}
        description={t("list.deleteHint")}
        onConfirm={() => api("DELETE", documentPath(collection, name)).then(onDeleted)}
      />
    </Td>
  );
}
