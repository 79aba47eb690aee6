"use client";

import { FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSWRConfig } from "swr";
import { useText } from "@/app/_i18n/use-text";
import { Input } from "@/app/_ui/input";
import { EmptyState, ErrorState, LoadingState } from "@/app/_ui/states";
import { Table, Th } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { DocumentList } from "@/lib/documents/documents";
import { documentMessages } from "../messages";
import { Pager, pageSize } from "../pager";
import { collectionPath } from "../paths";
import { DocumentRow } from "./document-row";
import { UploadArea } from "./upload-area";
import { useUploads } from "./use-uploads";

const fewestToFilter = 10;
const refreshInterval = (list?: DocumentList): number => (list?.documents.some(({ pending }) => pending) ? 2000 : 0);

export function Documents({ collection }: { collection: string }): ReactNode {
  const t = useText(documentMessages);
  const mayChange = useViewer().can("upload");
  const { mutate } = useSWRConfig();
  const [{ q, offset }, setView] = useState({ q: "", offset: 0 });
  const path = `${collectionPath(collection)}?q=${encodeURIComponent(q)}&offset=${offset}&limit=${pageSize}`;
  const { data, error } = useApi<DocumentList>(path, { keepPreviousData: true, refreshInterval });
  const refresh = (): Promise<unknown> =>
    mutate((key) => key === "/search/status" || String(key).startsWith(`${collectionPath(collection)}?`));
  const uploads = useUploads(collection, refresh);

  return (
    <>
      {mayChange && <UploadArea uploads={uploads} />}
      {(q || (data?.total ?? 0) >= fewestToFilter) && (
        <Input
          type="search"
          aria-label={t("list.filter")}
          placeholder={t("list.filter")}
          className="max-w-xs"
          maxLength={200}
          value={q}
          onChange={(event) => setView({ q: event.target.value, offset: 0 })}
        />
      )}
      {error && <ErrorState error={error} onRetry={refresh} />}
      {!error && !data && <LoadingState />}
      {data?.total === 0 && <EmptyState icon={<FileText />} title={t(q ? "list.noMatch" : "list.none")} />}
      {data && data.total > 0 && (
        <Table label={t("title")}>
          <thead>
            <tr>
              <Th>{t("list.document")}</Th>
              <Th className="max-sm:hidden">{t("list.date")}</Th>
              <Th className="text-right max-md:hidden">{t("list.pages")}</Th>
              <Th className="max-md:hidden">{t("list.uploaded")}</Th>
              <Th>{t("list.state")}</Th>
              {mayChange && (
                <Th>
                  <span className="sr-only">{t("list.actions")}</span>
                </Th>
              )}
            </tr>
          </thead>
          <tbody>
            {data.documents.map((document) => (
              <DocumentRow
                key={document.name}
                document={document}
                uploads={mayChange ? uploads : undefined}
                onDeleted={refresh}
              />
            ))}
          </tbody>
        </Table>
      )}
      <Pager offset={offset} total={data?.total ?? 0} onChange={(next) => setView({ q, offset: next })} />
    </>
  );
}
