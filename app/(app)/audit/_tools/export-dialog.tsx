import { Check, Download } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { useDateTime } from "@/app/_ui/use-date-time";
import { withQuery } from "@/app/_ui/with-query";
import type { Period } from "@/lib/audit/overview";
import { toolMessages } from "./messages";

export function ExportDialog({ period }: { period: Period }): ReactNode {
  const t = useText(toolMessages);
  const dateTime = useDateTime();
  const trigger = (
    <Button>
      <Download />
      <span className="max-sm:sr-only">{t("evidence.open")}</span>
    </Button>
  );
  return (
    <Dialog
      title={t("evidence.title")}
      description={dateTime(period.from, period.to)}
      trigger={trigger}
      className="max-w-lg"
    >
      <ul className="flex flex-col gap-1.5">
        {(["access", "changes", "chain"] as const).map((part) => (
          <li key={part} className="flex items-center gap-2">
            <Check className="text-success" />
            {t(`evidence.${part}`)}
          </li>
        ))}
      </ul>
      <p className="mt-4 text-muted">{t("evidence.offline")}</p>
      <pre className="mt-1.5 whitespace-pre-wrap rounded-lg border bg-panel px-3 py-2 font-mono text-xs leading-5">
        askwarden audit verify askwarden-evidence.jsonl{" "}
        <span className="inline-block">--checkpoint askwarden-checkpoint.json</span>
      </pre>
      <DialogFooter>
        <Button variant="primary" asChild>
          {/* A plain link, so that a large file streams to the disk and not into the page's memory. */}
          <a download href={withQuery("/api/v1/audit/evidence", period)}>
            {t("evidence.download")}
          </a>
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
