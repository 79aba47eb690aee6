"use client";

import { ArrowUpRight } from "lucide-react";
import Link from "next/link";
import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import { useViewer } from "@/app/(app)/_shell/viewer";
import { useSourceNames } from "./composer-options";
import { chatMessages } from "./messages";
import type { Asking } from "./use-thread";

export function Greeting({ className }: { className: string }): ReactNode {
  const t = useText(chatMessages);
  return (
    <div className={cn(className, "pt-8 pb-6 sm:pt-[16vh]")}>
      <h1 className="font-semibold text-2xl tracking-tight">{t("welcome.title")}</h1>
      <p className="mt-1.5 text-base text-muted">{t("welcome.body")}</p>
    </div>
  );
}

type SuggestionsProps = { source?: string; onAsk: (asking: Asking) => void; className: string };

export function Suggestions({ source, onAsk, className }: SuggestionsProps): ReactNode {
  const t = useText(chatMessages);
  const path = withQuery("/suggestions", { language: useLocale(), source });
  const { data, error } = useApi<{ suggestions: Asking[] }>(path, { revalidateOnFocus: false });
  const suggestions = data?.suggestions ?? [];
  return (
    <div className={cn(className, "pt-3 pb-8")}>
      <ErrorNotice error={error} />
      <NoSource />
      {suggestions.length > 0 && (
        <section aria-label={t("welcome.suggestions")}>
          <h2 className="mb-1 px-3 text-muted text-xs">{t("welcome.suggestions")}</h2>
          {suggestions.map(({ question, source }) => (
            <button
              key={`${source} ${question}`}
              type="button"
              onClick={() => onAsk({ question, source })}
              className="group flex w-full items-center gap-3 rounded-md px-3 py-2 text-left hover:bg-panel"
            >
              <span className="wrap-anywhere flex-1">{question}</span>
              <span className="text-muted text-xs">{source}</span>
              <ArrowUpRight className="size-3.5 text-muted group-hover:text-accent-ink" />
            </button>
          ))}
        </section>
      )}
    </div>
  );
}

function NoSource(): ReactNode {
  const t = useText(chatMessages);
  const { can } = useViewer();
  if (useSourceNames()?.length !== 0) return null;
  if (!can("admin")) return <Notice>{t("welcome.noSource")}</Notice>;
  const add = (
    <Link href="/admin/sources" prefetch={false} className="link">
      {t("welcome.addSource")}
    </Link>
  );
  return <Notice action={add}>{t("welcome.noSourceAdmin")}</Notice>;
}
