"use client";

import { FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useSWRConfig } from "swr";
import { useText } from "@/app/_i18n/use-text";
import { Pager, pageSize } from "@/app/_ui/pager";
import { SearchInput } from "@/app/_ui/search-input";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { Table, TableHead } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { DocumentList } from "@/lib/documents/documents";
import { documentMessages } from "../messages";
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
  const path = withQuery(collectionPath(collection), { q, offset, limit: pageSize });
  const { data, error } = useApi<DocumentList>(path, { keepPreviousData: true, refreshInterval });
  const refresh = (): Promise<unknown> =>
    mutate((key) => key === "/search/status" || String(key).startsWith(`${collectionPath(collection)}?`));
  const uploads = useUploads(collection, refresh);

  return (
    <>
      {mayChange && <UploadArea uploads={uploads} />}
      {(q || (data?.total ?? 0) >= fewestToFilter) && (
        <SearchInput
          label={t("list.filter")}
          className="max-w-xs"
          value={q}
          onChange={(text) => setView({ q: text, offset: 0 })}
        />
      )}
      {(error || !data) && <PendingState error={error} onRetry={refresh} />}
      {data?.total === 0 && <EmptyState icon={<FileText />} title={t(q ? "list.noMatch" : "list.none")} />}
      {data && data.total > 0 && (
        <Table label={t("title")}>
          <TableHead
            columns={[
              t("list.document"),
              { label: t("list.date"), className: "max-sm:hidden" },
              { label: t("list.pages"), className: "text-right max-md:hidden" },
              { label: t("list.uploaded"), className: "max-md:hidden" },
              t("list.state"),
            ]}
            withActions={mayChange}
          />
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
