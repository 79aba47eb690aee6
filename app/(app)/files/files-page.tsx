"use client";

import { FileSpreadsheet, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/app/_ui/states";
import { Table, Th } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { ListedFile } from "@/lib/files/data-file";
import { fileLimits } from "@/lib/files/limits";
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
      <Button variant="primary" onClick={() => importer.pick()}>
        <Upload />
        {t("upload")}
      </Button>
    </>
  );
  return (
    <PageBody>
      <PageHeader title={t("title")} description={t("description")} actions={actions} />
      {importer.parts}
      {!data && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />)}
      {data?.files.length === 0 && (
        <EmptyState icon={<FileSpreadsheet />} title={t("empty.title")} description={t("empty.hint", limits)} />
      )}
      {data && data.files.length > 0 && (
        <Table label={t("title")}>
          <thead>
            <tr>
              <Th>{t("list.name")}</Th>
              <Th className="max-sm:hidden">{t("list.tables")}</Th>
              <Th className="max-md:hidden">{t("list.uploaded")}</Th>
              <Th>
                <span className="sr-only">{t("list.actions")}</span>
              </Th>
            </tr>
          </thead>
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

function AddressDialog({ onAddress }: { onAddress: (url: string) => void }): ReactNode {
  const t = useText(fileMessages);
  const [url, setUrl] = useState<string>();
  return (
    <Dialog
      title={t("address.open")}
      trigger={<Button>{t("address.open")}</Button>}
      open={url !== undefined}
      onOpenChange={(open) => setUrl(open ? "" : undefined)}
    >
      <Form
        onSubmit={() => {
          onAddress(url ?? "");
          setUrl(undefined);
        }}
      >
        <Field label={t("address.label")} hint={t("address.hint")}>
          <Input
            type="url"
            required
            autoComplete="off"
            value={url ?? ""}
            onChange={({ target }) => setUrl(target.value)}
          />
        </Field>
        <DialogFooter>
          <Button type="submit" variant="primary">
            {t("address.next")}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
