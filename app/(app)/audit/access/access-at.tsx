"use client";

import { Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Input } from "@/app/_ui/input";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import type { AccessSpan } from "@/lib/audit/access-history";
import { BackToAudit } from "../back-to-audit";
import { auditMessages } from "../messages";
import { RoleCard } from "./role-card";

export function AccessAt(): ReactNode {
  const t = useText(auditMessages);
  const [local, setLocal] = useState("");
  // A year that is still being typed is not asked for.
  const at = /^2\d{3}-/.test(local) ? new Date(local).toISOString() : undefined;
  const { data, error, mutate } = useApi<{ access: AccessSpan[] }>(withQuery("/audit/access", { at }));
  const spans = data?.access ?? [];
  const people = spans.filter(({ of, state }) => of === "user" && state.role && !state.disabled);
  const roles = new Map(spans.filter(({ of }) => of === "role").map((span) => [span.name, span]));
  const names = [...new Set([...people.map(({ state }) => String(state.role)), ...roles.keys()])].sort();

  const picker = (
    <>
      <span className="text-muted">{t(at ? "access.at" : "access.now")}</span>
      <Input
        type="datetime-local"
        aria-label={t("access.at")}
        className="w-auto"
        value={local}
        onChange={({ target }) => setLocal(target.value)}
      />
    </>
  );
  return (
    <PageBody>
      <BackToAudit />
      <PageHeader title={t("access.title")} description={t("access.lead")} actions={picker} />
      {!data && <PendingState error={error} onRetry={mutate} />}
      {data && names.length === 0 && <EmptyState icon={<Eye />} title={t("access.none")} />}
      {names.map((name) => (
        <RoleCard
          key={name}
          name={name}
          role={roles.get(name)}
          sources={spans.filter(({ of }) => of === "source")}
          people={people.filter(({ state }) => state.role === name)}
        />
      ))}
    </PageBody>
  );
}
