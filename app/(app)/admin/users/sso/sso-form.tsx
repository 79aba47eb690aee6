"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { SaveForm } from "@/app/_ui/save-form";
import { Switch } from "@/app/_ui/switch";
import { CopyField } from "@/app/(app)/_access/copy-field";
import { SsoButton } from "@/app/(entry)/sign-in/sso-button";
import type { SsoSettings } from "@/lib/access/sso/settings";
import { MappingRows } from "./mapping-rows";
import { ssoMessages } from "./messages";

type SsoFormProps = { saved?: SsoSettings; proved: boolean; roles: string[]; redirectUri: string };

const blank: SsoSettings = {
  label: "SSO",
  issuer: "",
  clientId: "",
  scopes: "openid email profile",
  groupsClaim: "groups",
  groups: [{ group: "", role: "admin" }],
  attributes: {},
  only: false,
};

export function SsoForm({ saved, proved, roles, redirectUri }: SsoFormProps): ReactNode {
  const t = useText(ssoMessages);
  const router = useRouter();
  const { groups: savedGroups, attributes: savedAttributes, ...savedFields } = saved ?? blank;
  const [fields, setFields] = useState({ ...savedFields, clientSecret: "" });
  const [groups, setGroups] = useState(savedGroups.map(({ group, role }) => ({ from: group, to: role })));
  const [claims, setClaims] = useState(Object.entries(savedAttributes).map(([to, from]) => ({ from, to })));
  const keepsSecret = saved?.issuer === fields.issuer;

  async function save(): Promise<void> {
    await api("PUT", "/sso", {
      ...fields,
      clientSecret: fields.clientSecret || undefined,
      groups: groups.map(({ from, to }) => ({ group: from, role: to })),
      attributes: Object.fromEntries(claims.map(({ from, to }) => [to, from])),
    });
    setFields({ ...fields, clientSecret: "" });
  }

  function field(
    name: Exclude<keyof typeof fields, "only">,
    props?: ComponentProps<"input">,
    hint?: string,
  ): ReactNode {
    return (
      <Field label={t(name)} hint={hint}>
        <Input
          required
          autoComplete="off"
          value={fields[name]}
          onChange={(event) => setFields({ ...fields, [name]: event.target.value })}
          {...props}
        />
      </Field>
    );
  }

  const turnOff = saved && (
    <ConfirmDialog
      title={t("removeTitle")}
      description={t("removeBody")}
      confirmLabel={t("remove")}
      trigger={<Button>{t("remove")}</Button>}
      onConfirm={() => api("DELETE", "/sso").then(() => router.refresh())}
    />
  );

  return (
    <PageBody className="max-w-3xl">
      <PageHeader title={t("title")} description={t("lead")} actions={turnOff} />
      <SaveForm onSave={save} className="gap-5">
        <Card title={t("provider")} description={t("providerLead")}>
          <div className="grid gap-4 sm:grid-cols-2">
            <div className="flex flex-col gap-4 sm:col-span-2">
              <CopyField label={t("redirectUri")} value={redirectUri} />
              {field("issuer", { type: "url", placeholder: "https://login.example.com/realms/staff" })}
            </div>
            {field("clientId")}
            {field(
              "clientSecret",
              { type: "password", autoComplete: "new-password", required: !keepsSecret },
              keepsSecret ? t("secretKept") : undefined,
            )}
            {field("label", { maxLength: 60 })}
            {field("scopes")}
          </div>
        </Card>
        <Card title={t("groups")} description={t("groupsLead")}>
          <div className="mb-4 sm:w-1/2 sm:pr-2">{field("groupsClaim")}</div>
          <MappingRows
            pairs={groups}
            onChange={setGroups}
            roles={roles}
            labels={{ from: t("group"), to: t("role"), add: t("addGroup") }}
          />
        </Card>
        <Card title={t("attributes")} description={t("attributesLead")}>
          <MappingRows
            pairs={claims}
            onChange={setClaims}
            labels={{ from: t("claim"), to: t("attribute"), add: t("addAttribute") }}
          />
        </Card>
        {saved && (
          <Card title={t("passwords")} actions={<SsoButton destination="/admin/users/sso">{t("test")}</SsoButton>}>
            <Notice tone={proved ? "success" : "neutral"} className="mb-3">
              {t(proved ? "proved" : "unproved")}
            </Notice>
            <Switch
              label={t("only")}
              checked={fields.only}
              onCheckedChange={(only) => setFields({ ...fields, only })}
            />
            <p className="pl-10 text-muted text-xs">{t("onlyHint")}</p>
          </Card>
        )}
      </SaveForm>
    </PageBody>
  );
}
