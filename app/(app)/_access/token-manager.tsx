"use client";

import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Select } from "@/app/_ui/input";
import { ErrorNotice } from "@/app/_ui/notice";
import { PendingState } from "@/app/_ui/states";
import { useAction } from "@/app/_ui/use-action";
import { useApi } from "@/app/_ui/use-api";
import type { Token } from "@/lib/access/tokens";
import { CopyField } from "./copy-field";
import { accessMessages } from "./messages";

type TokenManagerProps = {
  /** The API's collection of one user's tokens. */
  path: string;
  /** In days; 0 is no expiry. */
  lifetimes: number[];
};

const dayMs = 24 * 3600 * 1000;

export function TokenManager({ path, lifetimes }: TokenManagerProps): ReactNode {
  const t = useText(accessMessages);
  const { data, error, mutate } = useApi<{ tokens: Token[] }>(path);
  const [name, setName] = useState("");
  const [days, setDays] = useState(30);
  const [created, setCreated] = useState<{ id: string; token: string }>();
  const create = useAction(async () => {
    const expiresAt = days ? new Date(Date.now() + days * dayMs).toISOString() : undefined;
    setCreated(await api<{ id: string; token: string }>("POST", path, { name, expiresAt }));
    setName("");
    await mutate();
  });

  async function revoke({ id }: Token): Promise<void> {
    await api("DELETE", `${path}/${id}`);
    if (created?.id === id) setCreated(undefined);
    await mutate();
  }

  if (!data) return <PendingState error={error} onRetry={mutate} />;
  return (
    <div className="flex flex-col gap-4">
      <Form onSubmit={create.run} className="flex flex-wrap items-end gap-2">
        <Field label={t("tokens.name")} className="min-w-40 flex-1">
          <Input
            required
            maxLength={100}
            placeholder={t("tokens.example")}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field label={t("tokens.lifetime")}>
          <Select value={days} onChange={(event) => setDays(Number(event.target.value))}>
            {lifetimes.map((days) => (
              <option key={days} value={days}>
                {days ? t("tokens.days", { days }) : t("tokens.never")}
              </option>
            ))}
          </Select>
        </Field>
        <Button type="submit" busy={create.busy}>
          {t("tokens.create")}
        </Button>
      </Form>
      <ErrorNotice error={create.error} />
      {created && <CopyField label={t("tokens.created")} hint={t("shownOnce")} value={created.token} />}
      {data.tokens.length === 0 ? (
        <p className="text-muted">{t("tokens.none")}</p>
      ) : (
        <ul aria-label={t("tokens.title")} className="divide-y rounded-lg border">
          {data.tokens.map((token) => (
            <TokenRow key={token.id} token={token} onRevoke={() => revoke(token)} />
          ))}
        </ul>
      )}
    </div>
  );
}

function TokenRow({ token, onRevoke }: { token: Token; onRevoke: () => Promise<void> }): ReactNode {
  const t = useText(accessMessages);
  const format = useFormatter();
  const { name, issuedBy, createdAt, expiresAt } = token;
  const day = (time: string): string => format.dateTime(new Date(time), { dateStyle: "medium" });
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2">
      <div className="wrap-anywhere min-w-44 flex-1">
        <p className="font-medium">{name}</p>
        <p className="text-muted text-xs">{t("tokens.issued", { date: day(createdAt), issuer: issuedBy })}</p>
      </div>
      {expiresAt && Date.parse(expiresAt) < Date.now() ? (
        <Badge tone="warning">{t("tokens.expired")}</Badge>
      ) : (
        <Badge>{expiresAt ? t("tokens.expires", { date: day(expiresAt) }) : t("tokens.endless")}</Badge>
      )}
      <ConfirmDialog
        title={t("tokens.revokeNamed", { name })}
        description={t("tokens.revokeBody")}
        confirmLabel={t("tokens.revoke")}
        onConfirm={onRevoke}
        trigger={
          <Button size="sm" aria-label={t("tokens.revokeNamed", { name })}>
            {t("tokens.revoke")}
          </Button>
        }
      />
    </li>
  );
}
