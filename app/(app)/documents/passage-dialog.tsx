"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { Dialog } from "@/app/_ui/dialog";
import { Notice } from "@/app/_ui/notice";
import { PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import type { Citation } from "@/lib/agent/turn";
import type { Excerpt } from "@/lib/documents/documents";
import { retrievedPrefix } from "@/lib/documents/passage";
import { DocumentReader } from "./document-reader";
import { documentMessages } from "./messages";
import { PassageText } from "./passage-text";

/** The cited passage between its neighbours, with the quote marked. Render it while a citation is open. */
export function PassageDialog({ citation, onClose }: { citation: Citation; onClose: () => void }): ReactNode {
  const { collection, document, date } = citation;
  const description = [collection, date].filter(Boolean).join(" · ");
  return (
    <Dialog open onOpenChange={onClose} title={document} description={description} className="max-w-3xl">
      <CitedPassage citation={citation} />
    </Dialog>
  );
}

function CitedPassage({ citation }: { citation: Citation }): ReactNode {
  const t = useText(documentMessages);
  const [isWhole, setIsWhole] = useState(false);
  const { passage: id, quote, page } = citation;
  const isStored = id !== undefined && !id.startsWith(retrievedPrefix);
  const { data, error, mutate } = useApi<Excerpt>(isStored ? `/passages/${encodeURIComponent(id)}` : null);

  if (!isStored || error?.status === 404) {
    return (
      <div className="flex flex-col gap-3">
        <Notice>{t(isStored ? "passage.gone" : "passage.retrieved")}</Notice>
        <PassageText passage={{ text: quote, page }} />
      </div>
    );
  }
  if (error || !data) return <PendingState error={error} onRetry={mutate} />;
  if (isWhole) return <DocumentReader collection={citation.collection} name={citation.document} />;
  return (
    <div className="flex flex-col gap-4">
      {data.passages.map((passage) => (
        <div
          key={passage.id}
          ref={passage.id === id ? reveal : undefined}
          className={cn("border-l-2 pl-3", passage.id === id ? "border-accent" : "border-transparent text-muted")}
        >
          <PassageText passage={passage} quote={passage.id === id ? quote : undefined} />
        </div>
      ))}
      {data.document.passages > data.passages.length && (
        <Button className="self-start" onClick={() => setIsWhole(true)}>
          {t("passage.whole")}
        </Button>
      )}
    </div>
  );
}

function reveal(passage: HTMLElement | null): void {
  (passage?.querySelector("mark") ?? passage)?.scrollIntoView({ block: "nearest" });
}
