"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { Form } from "@/app/_ui/form";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { SqlView } from "@/app/_ui/sql-view";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { useApi } from "@/app/_ui/use-api";
import type { SourceOverview } from "@/lib/sources/overview";
import { AddressFields, addressIn } from "../address-fields";
import { sourceMessages } from "../messages";
import { sourcePath } from "../source-path";

export function LoginPanel({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const common = useText(commonMessages);
  const router = useRouter();
  const path = sourcePath(source.name);
  const script = useApi<{ sql: string }>(`${path}/grant-script?version=${source.version}`, { keepPreviousData: true });
  const change = useAction(async (form: HTMLFormElement) => {
    await api("PATCH", path, addressIn(new FormData(form)));
    form.reset();
    toast.success(common("saved"));
    router.refresh();
  });

  return (
    <div className="flex max-w-3xl flex-col gap-4">
      <Card title={t("login.change")} description={t("login.changeHint")}>
        <Form onSubmit={change.run} className="flex flex-col gap-4">
          <AddressFields label={t("login.newAddress")} />
          <ErrorNotice error={change.error} />
          <Button type="submit" variant="primary" busy={change.busy} className="self-start">
            {t("connect")}
          </Button>
        </Form>
      </Card>
      <Card title={t("login.script")} description={t("login.scriptHint")}>
        <ErrorNotice error={script.error} />
        {script.data && <SqlView sql={script.data.sql} dialect={source.dialect} verbatim />}
      </Card>
    </div>
  );
}
