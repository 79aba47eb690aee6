"use client";

import { FileSpreadsheet, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { Table, TableHead } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { ListedFile } from "@/lib/files/data-file";
import { fileLimits } from "@/lib/files/limits";
import { AddressDialog } from "./address-dialog";
import { FileRow } from "./file-row";
import { fileMessages } from "./messages";
import { useImporter } from "./use-importer";

export function FilesPage(): ReactNode {
  const t = useText(fileMessages);
  const { can } = useViewer();
  const { data, error, mutate } = useApi<{ files: ListedFile[] }>("/files");
  const importer = useImporter(() => mutate());
  const limits = { text: fileLimits.textBytes / 1e6, workbook: fileLimits.workbookBytes / 1e6 };
  const actions = (
    <>
      {can("admin") && <AddressDialog onAddress={(url) => importer.add({ url })} />}
      <Button variant="primary" icon={<Upload />} onClick={() => importer.pick()}>
        {t("upload")}
      </Button>
    </>
  );
  return (
    <PageBody>
      <PageHeader title={t("title")} description={t("description")} actions={actions} />
      {importer.parts}
      {!data && <PendingState error={error} onRetry={mutate} />}
      {data?.files.length === 0 && (
        <EmptyState icon={<FileSpreadsheet />} title={t("empty.title")} description={t("empty.hint", limits)} />
      )}
      {data && data.files.length > 0 && (
        <Table label={t("title")}>
          <TableHead
            columns={[
              t("list.name"),
              { label: t("list.tables"), className: "max-sm:hidden" },
              { label: t("list.uploaded"), className: "max-md:hidden" },
            ]}
            withActions
          />
          <tbody>
            {data.files.map((file) => (
              <FileRow
                key={`${file.tables[0]?.schema} ${file.name}`}
                file={file}
                onReplace={() => importer.pick(file.name)}
                onChanged={() => mutate()}
              />
            ))}
          </tbody>
        </Table>
      )}
    </PageBody>
  );
}
