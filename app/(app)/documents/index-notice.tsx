"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Notice } from "@/app/_ui/notice";
import { useApi } from "@/app/_ui/use-api";
import type { IndexStatus } from "@/lib/search/indexer";
import { documentMessages } from "./messages";

const refreshInterval = (status?: IndexStatus): number => (status?.pending ? 2000 : 30_000);

/** Says so while search is not yet, or no longer, at its best. */
export function IndexNotice(): ReactNode {
  const t = useText(documentMessages);
  const { data: status } = useApi<IndexStatus>("/search/status", { refreshInterval });
  if (status?.problem) {
    return (
      <Notice tone="warning" title={t("index.problem")}>
        {status.problem}
      </Notice>
    );
  }
  if (!status?.pending) return null;
  const { mode, download } = status;
  const share = download?.totalBytes && download.receivedBytes / download.totalBytes;
  if (share) return <Notice>{t("index.downloading", { share })}</Notice>;
  return <Notice>{t(mode === "hybrid" ? "index.working" : "index.loading")}</Notice>;
}
