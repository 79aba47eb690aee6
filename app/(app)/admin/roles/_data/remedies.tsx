"use client";

import { type ReactNode, useMemo } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { dataMessages } from "./messages";
import { withoutStale, withSuggestions } from "./review-rules";
import { type SourceDraft, someOf } from "./source-draft";

export function Remedies({ draft: { tables, rules, apply } }: { draft: SourceDraft }): ReactNode {
  const t = useText(dataMessages);
  const stale = useMemo(() => withoutStale(rules, tables), [rules, tables]);
  const personal = useMemo(() => withSuggestions(rules, tables), [rules, tables]);
  return (
    <>
      {stale.names.length > 0 && (
        <Notice tone="danger">
          <p>{t("stale", { names: someOf(stale.names) })}</p>
          <Button size="sm" className="mt-2 mb-1" onClick={() => apply(stale)}>
            {t("dropStale")}
          </Button>
        </Notice>
      )}
      {personal.names.length > 0 && (
        <Notice tone="warning" title={t("personalTitle", { count: personal.names.length })}>
          <p>{someOf(personal.names)}</p>
          <Button size="sm" className="mt-2 mb-1" onClick={() => apply(personal)}>
            {t("applySuggestions")}
          </Button>
        </Notice>
      )}
    </>
  );
}
