"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import type { Passage } from "@/lib/documents/passage";
import { documentMessages } from "../messages";
import { PassageText } from "../passage-text";

/** Shows the passages that a question would be answered from. It is also how a retriever is tried out. */
export function PassageSearch({ collection }: { collection: string }): ReactNode {
  const t = useText(documentMessages);
  const common = useText(commonMessages);
  const [hits, setHits] = useState<Passage[]>();
  const search = useAction(async (form: HTMLFormElement) => {
    setHits(undefined);
    const body = { query: new FormData(form).get("query"), kind: "passages", limit: 5, collections: [collection] };
    setHits((await api<{ hits: Passage[] }>("POST", "/search", body)).hits);
  });

  return (
    <Card title={t("find.label")}>
      <Form onSubmit={search.run} className="flex gap-2">
        <Input
          name="query"
          type="search"
          required
          maxLength={4000}
          aria-label={t("find.label")}
          placeholder={t("find.placeholder")}
        />
        <Button type="submit" busy={search.busy}>
          {common("search")}
        </Button>
      </Form>
      <ErrorNotice error={search.error} className="mt-3" />
      {hits?.length === 0 && (
        <p role="status" className="mt-3 text-muted">
          {t("find.none")}
        </p>
      )}
      {hits && hits.length > 0 && (
        <ol aria-label={t("find.results")} className="mt-1 divide-y">
          {hits.map((hit) => (
            <li key={hit.id} className="py-3 last:pb-0">
              <p className="wrap-anywhere font-medium">{[hit.document, hit.date].filter(Boolean).join(" · ")}</p>
              <PassageText passage={hit} />
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}
