"use client";

import { ChevronRight, FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { PassageDialog } from "@/app/(app)/documents/passage-dialog";
import type { Citation } from "@/lib/agent/turn";
import { chatMessages } from "./messages";

export function Citations({ citations }: { citations: Citation[] }): ReactNode {
  const t = useText(chatMessages);
  if (citations.length === 0) return null;
  const numbered = citations.map((citation, index) => ({ citation, number: index + 1 }));
  return (
    <ol aria-label={t("turn.citations")} className="divide-y rounded-lg border bg-surface">
      {numbered.map(({ number, citation, citation: { collection, document, page, date, quote } }) => (
        <li key={number}>
          <details className="group/citation" open={citations.length === 1}>
            <summary className="flex list-none items-center gap-2 rounded-lg px-3 py-2 -outline-offset-2">
              <span className="text-muted text-xs tabular-nums">[{number}]</span>
              <FileText className="size-3.5 text-muted" />
              <span className="truncate font-medium">{document}</span>
              <span className="flex-1 truncate text-muted text-xs">
                {[collection, page && t("turn.page", { page: String(page) }), date].filter(Boolean).join(" · ")}
              </span>
              <ChevronRight className="size-3.5 text-muted transition-transform group-open/citation:rotate-90" />
            </summary>
            <blockquote className="wrap-anywhere mx-3 mb-1 whitespace-pre-line border-l-2 pl-3 text-muted">
              {quote}
            </blockquote>
            <OpenPassage citation={citation} />
          </details>
        </li>
      ))}
    </ol>
  );
}

function OpenPassage({ citation }: { citation: Citation }): ReactNode {
  const t = useText(chatMessages);
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" className="mb-1.5 ml-4.5 text-accent-ink" onClick={() => setOpen(true)}>
        {t("turn.openPassage")}
      </Button>
      {open && <PassageDialog citation={citation} onClose={() => setOpen(false)} />}
    </>
  );
}
