"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { LoadingState } from "@/app/_ui/states";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { type Choices, type DataFile, entryOf, type Preview } from "@/lib/files/data-file";
import { fileMessages } from "./messages";
import { type Incoming, sendFile } from "./send-file";
import { TablePreview } from "./table-preview";
import { TextOptions } from "./text-options";

type ImportProps = { incoming: Incoming; onClose: (imported?: DataFile) => void };

/** Shows how a file would be read, and reads it again after each correction. Closing it stops whatever is under way. */
export function ImportDialog({ incoming, onClose }: ImportProps): ReactNode {
  const t = useText(fileMessages);
  const [choices, setChoices] = useState<Choices>({});
  const [{ preview, error, read }, setState] = useState<{ preview?: Preview; error?: unknown; read?: Choices }>({});
  const sending = useRef(new AbortController());
  const isReading = read !== choices;
  const hasQuestions = preview?.tables.some(({ columns }) => columns.some((column) => column.question));
  const isText = preview ? preview.tables[0]?.sheet === "" : !/\.(xls.|sqlite3?|db)$/i.test(incoming.name ?? "");

  useEffect(() => {
    const controller = new AbortController();
    sending.current = controller;
    sendFile<Preview>(incoming, choices, true, controller.signal).then(
      (found) => setState({ preview: found, read: choices }),
      (failure) => controller.signal.aborted || setState((before) => ({ ...before, error: failure, read: choices })),
    );
    return () => controller.abort();
  }, [incoming, choices]);

  const importing = useAction(async () => {
    const file = await sendFile<DataFile>(incoming, choices, false, sending.current.signal);
    toast.success(t("imported", { name: file.name }));
    onClose(file);
  });

  function choose(change: Choices): void {
    importing.reset();
    setChoices({ ...choices, ...change });
  }

  const textOptions = <TextOptions choices={choices} onChange={choose} />;
  return (
    <Dialog
      open
      onOpenChange={() => onClose()}
      title={preview?.name ?? incoming.name ?? t("address.open")}
      description={t("preview.hint")}
      className="max-w-4xl"
    >
      <fieldset disabled={importing.busy} aria-busy={isReading} className="flex min-w-0 flex-col gap-4">
        {preview?.replaces && <Notice tone="warning">{t("preview.replaces")}</Notice>}
        {!preview && isReading && <LoadingState label={t("preview.reading")} />}
        {!preview && !isReading && isText && textOptions}
        {preview?.tables.map((table) => (
          <TablePreview
            key={table.sheet}
            table={table}
            choice={entryOf(choices.tables, table.sheet) ?? {}}
            onChange={(choice) => choose({ tables: { ...choices.tables, [table.sheet]: choice } })}
          >
            {isText && textOptions}
          </TablePreview>
        ))}
        <ErrorNotice error={importing.error ?? error} />
      </fieldset>
      <DialogFooter>
        <Button
          variant="primary"
          busy={importing.busy}
          disabled={!preview || (!isReading && (hasQuestions || Boolean(error)))}
          onClick={() => importing.run()}
        >
          {t(preview?.replaces ? "preview.replace" : "preview.import")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
