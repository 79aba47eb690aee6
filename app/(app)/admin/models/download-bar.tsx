import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import type { DownloadProgress } from "@/lib/models/download-progress";
import { modelMessages } from "./messages";

export function DownloadBar({ receivedBytes, totalBytes, secondsLeft }: DownloadProgress): ReactNode {
  const t = useText(modelMessages);
  const format = useFormatter();
  const size = (bytes: number): string =>
    format.number(bytes / 1e6, { style: "unit", unit: "megabyte", maximumFractionDigits: 0 });
  return (
    <div className="flex flex-col gap-1.5">
      <progress
        aria-label={t("download.label")}
        value={receivedBytes}
        max={totalBytes ?? Number.MAX_SAFE_INTEGER}
        className="h-1.5 w-full appearance-none overflow-hidden rounded-full bg-subtle [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-subtle [&::-webkit-progress-value]:bg-accent"
      />
      <p className="flex flex-wrap justify-between gap-x-4 text-muted tabular-nums">
        <span>
          {totalBytes
            ? t("download.amount", { received: size(receivedBytes), total: size(totalBytes) })
            : t("download.label")}
        </span>
        {secondsLeft !== undefined && <span>{t("download.left", { minutes: Math.round(secondsLeft / 60) })}</span>}
      </p>
    </div>
  );
}
