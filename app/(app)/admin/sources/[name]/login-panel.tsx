"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Card } from "@/app/_ui/card";
import { ErrorNotice } from "@/app/_ui/notice";
import { SaveForm } from "@/app/_ui/save-form";
import { SqlView } from "@/app/_ui/sql-view";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import type { SourceOverview } from "@/lib/sources/overview";
import { AddressFields, addressIn } from "../address-fields";
import { sourceMessages } from "../messages";
import { sourcePath } from "../source-path";

export function LoginPanel({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const path = sourcePath(source.name);
  const script = useApi<{ sql: string }>(withQuery(`${path}/grant-script`, { version: source.version }), {
    keepPreviousData: true,
  });

  async function change(fields: FormData, form: HTMLFormElement): Promise<void> {
    await api("PATCH", path, addressIn(fields));
    form.reset();
  }

  return (
    <div className="flex max-w-3xl flex-col gap-4">
      <Card title={t("login.change")} description={t("login.changeHint")}>
        <SaveForm submitLabel={t("connect")} onSave={change}>
          <AddressFields label={t("login.newAddress")} />
        </SaveForm>
      </Card>
      <Card title={t("login.script")} description={t("login.scriptHint")}>
        <ErrorNotice error={script.error} />
        {script.data && <SqlView sql={script.data.sql} dialect={source.dialect} verbatim />}
      </Card>
    </div>
  );
}
