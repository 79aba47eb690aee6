"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import type { ConversationSummary } from "@/lib/conversations/run";
import { ConversationItem } from "./conversation-item";
import { shellMessages } from "./messages";

const pageSize = 30;
const mostListed = 1000;

export function ConversationList({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const t = useText(shellMessages);
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(pageSize);
  const { data, error } = useApi<{ conversations: ConversationSummary[]; more: boolean }>(
    withQuery("/conversations", { search, limit }),
    { keepPreviousData: true },
  );

  useEffect(() => {
    const timer = setTimeout(setSearch, 200, typed.trim());
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <nav aria-label={t("conversations.heading")} className="flex flex-col gap-px border-t pt-3">
      <label className="relative mb-1 flex items-center">
        <Search className="pointer-events-none absolute left-2 text-muted" />
        <input
          type="search"
          value={typed}
          maxLength={200}
          onChange={(event) => setTyped(event.target.value)}
          aria-label={t("conversations.search")}
          placeholder={t("conversations.search")}
          className="h-9 w-full rounded-md pr-2 pl-8 -outline-offset-2 placeholder:text-muted hover:bg-subtle focus:bg-surface max-sm:text-[1rem] md:h-7"
        />
      </label>
      <ErrorNotice error={error} className="text-xs" />
      <ul className="flex flex-col gap-px">
        {data?.conversations.map((conversation) => (
          <ConversationItem key={conversation.id} conversation={conversation} onNavigate={onNavigate} />
        ))}
      </ul>
      {data?.conversations.length === 0 && (
        <p className="px-2 py-1 text-muted text-xs">{t(search ? "conversations.noMatch" : "conversations.none")}</p>
      )}
      {data?.more && limit + pageSize <= mostListed && (
        <Button variant="ghost" size="sm" className="justify-start" onClick={() => setLimit(limit + pageSize)}>
          {t("conversations.showMore")}
        </Button>
      )}
    </nav>
  );
}
