"use client";

import { Download, FileSpreadsheet, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { apiResponse } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { download } from "@/app/_ui/download";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { Spinner } from "@/app/_ui/spinner";
import { useToastError } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { useViewer } from "@/app/(app)/_shell/viewer";
import { csvStyleFor } from "@/lib/conversations/csv-style";
import type { ExportFormat } from "@/lib/conversations/export-result";
import { chatMessages } from "./messages";

export type ExportTarget = { runId: string; result: number } | { source: string; sql: string };

type FileKind = { format: ExportFormat; locale?: string };

export function ExportMenu({ target }: { target?: ExportTarget }): ReactNode {
  const t = useText(chatMessages);
  const toastError = useToastError();
  const save = useAction((file: FileKind) => saveFile(target, file).catch(toastError));
  if (!useViewer().can("export")) return null;
  const trigger = (
    <Button variant="ghost" size="sm" disabled={!target}>
      {save.busy ? <Spinner /> : <Download />}
      <span className="max-sm:sr-only">{t("result.export")}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem onSelect={() => save.run({ format: "xlsx" })}>
        <FileSpreadsheet />
        {t("result.xlsx")}
      </MenuItem>
      <CsvItems onSave={save.run} />
    </Menu>
  );
}

/** Where Excel expects semicolons that comes first, and other programs still get their commas. */
function CsvItems({ onSave }: { onSave: (file: FileKind) => void }): ReactNode {
  const t = useText(chatMessages);
  const locale = navigator.language;
  const hasSemicolons = csvStyleFor(locale).delimiter === ";";
  return (
    <>
      {hasSemicolons && (
        <MenuItem onSelect={() => onSave({ format: "csv", locale })}>
          <FileText />
          {t("result.csvSemicolons")}
        </MenuItem>
      )}
      <MenuItem onSelect={() => onSave({ format: "csv" })}>
        <FileText />
        {t(hasSemicolons ? "result.csvCommas" : "result.csv")}
      </MenuItem>
    </>
  );
}

async function saveFile(target: ExportTarget | undefined, file: FileKind): Promise<void> {
  const response = await apiResponse("POST", "/exports", { ...target, ...file });
  const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
  await download(response, name ?? `askwarden.${file.format}`);
}
