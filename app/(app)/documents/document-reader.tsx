"use client";

import { type ReactNode, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Notice } from "@/app/_ui/notice";
import { Pager, pageSize } from "@/app/_ui/pager";
import { PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import type { Excerpt } from "@/lib/documents/documents";
import { documentMessages } from "./messages";
import { PassageText } from "./passage-text";
import { documentPath } from "./paths";

/** A document as search sees it, passage by passage. */
export function DocumentReader({ collection, name }: { collection: string; name: string }): ReactNode {
  const t = useText(documentMessages);
  const top = useRef<HTMLDivElement>(null);
  const [offset, setOffset] = useState(0);
  const path = withQuery(documentPath(collection, name), { offset, limit: pageSize });
  const { data, error, mutate } = useApi<Excerpt>(path, { keepPreviousData: true, dedupingInterval: 0 });
  if (error || !data) return <PendingState error={error} onRetry={mutate} />;

  function turnTo(next: number): void {
    setOffset(next);
    top.current?.scrollIntoView();
  }

  const { pagesWithoutText, passages: total } = data.document;
  return (
    <div ref={top} className="flex scroll-mt-24 flex-col gap-3">
      {pagesWithoutText.length > 0 && (
        <Notice tone="warning">{t("passage.withoutText", { pages: pagesWithoutText.join(", ") })}</Notice>
      )}
      <ol className="divide-y">
        {data.passages.map((passage) => (
          <li key={passage.id} className="py-3 first:pt-0 last:pb-0">
            <PassageText passage={passage} />
          </li>
        ))}
      </ol>
      <Pager offset={offset} total={total} onChange={turnTo} />
    </div>
  );
}
