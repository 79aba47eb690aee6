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
import type { ExportFormat } from "@/lib/conversations/export-result";
import { chatMessages } from "./messages";

export type ExportTarget = { runId: string; result: number } | { source: string; sql: string };

export function ExportMenu({ target }: { target?: ExportTarget }): ReactNode {
  const t = useText(chatMessages);
  const toastError = useToastError();
  const save = useAction((format: ExportFormat) => saveFile(target, format).catch(toastError));
  if (!useViewer().can("export")) return null;
  const trigger = (
    <Button variant="ghost" size="sm" disabled={!target}>
      {save.busy ? <Spinner /> : <Download />}
      <span className="max-sm:sr-only">{t("result.export")}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem onSelect={() => save.run("xlsx")}>
        <FileSpreadsheet />
        {t("result.xlsx")}
      </MenuItem>
      <MenuItem onSelect={() => save.run("csv")}>
        <FileText />
        {t("result.csv")}
      </MenuItem>
    </Menu>
  );
}

async function saveFile(target: ExportTarget | undefined, format: ExportFormat): Promise<void> {
  const response = await apiResponse("POST", "/exports", { ...target, format });
  const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
  await download(response, name ?? `askwarden.${format}`);
}
