"use client";

import { RefreshCw, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { BackLink } from "@/app/_ui/back-link";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { commonMessages } from "@/app/_ui/messages";
import { Notice } from "@/app/_ui/notice";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { Tab, TabList, TabPanel, Tabs } from "@/app/_ui/tabs";
import { toast, useToastError } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import type { SourceOverview } from "@/lib/sources/overview";
import { sourceMessages } from "../messages";
import { SourceBadges } from "../source-badges";
import { sourcePath } from "../source-path";
import { LoginPanel } from "./login-panel";
import { SettingsForm } from "./settings-form";
import { TableBrowser } from "./table-browser";

export function SourceDetails({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const title = (
    <span className="flex flex-wrap items-center gap-2">
      {source.name}
      <SourceBadges source={source} />
    </span>
  );
  const address = !source.builtIn && <span className="wrap-anywhere font-mono text-xs">{source.address}</span>;
  return (
    <PageBody>
      <BackLink href="/admin/sources">{t("title")}</BackLink>
      <PageHeader title={title} description={address} actions={<Actions source={source} />} />
      {source.problem && (
        <Notice tone="warning" title={t("problem")}>
          {source.problem}
        </Notice>
      )}
      <Tabs defaultValue="tables">
        <TabList>
          <Tab value="tables">{t("tables")}</Tab>
          <Tab value="settings">{t("settings.title")}</Tab>
          {!source.builtIn && <Tab value="login">{t("login.title")}</Tab>}
        </TabList>
        <TabPanel value="tables">
          <TableBrowser source={source} />
        </TabPanel>
        <TabPanel value="settings">
          <SettingsForm source={source} />
        </TabPanel>
        <TabPanel value="login">
          <LoginPanel source={source} />
        </TabPanel>
      </Tabs>
    </PageBody>
  );
}

function Actions({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const common = useText(commonMessages);
  const router = useRouter();
  const toastError = useToastError();
  const path = sourcePath(source.name);
  const refresh = useAction(async () => {
    await api<SourceOverview>("POST", `${path}/refresh`).then(
      ({ version }) => toast.success(t(version === source.version ? "unchanged" : "changed")),
      toastError,
    );
    router.refresh();
  });

  async function remove(): Promise<void> {
    await api("DELETE", path);
    router.replace("/admin/sources");
    router.refresh();
  }

  return (
    <>
      <Button icon={<RefreshCw />} busy={refresh.busy} onClick={() => refresh.run()}>
        {t("refresh")}
      </Button>
      <ConfirmDialog
        title={t("delete", { name: source.name })}
        description={t("deleteHint")}
        onConfirm={remove}
        trigger={
          <Button variant="ghost" icon={<Trash2 />}>
            {common("delete")}
          </Button>
        }
      />
    </>
  );
}
