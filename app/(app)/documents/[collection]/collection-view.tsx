"use client";

import { Settings, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { commonMessages } from "@/app/_ui/messages";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { CollectionSummary } from "@/lib/documents/collections";
import { CollectionSettings } from "../collection-settings";
import { IndexNotice } from "../index-notice";
import { documentMessages } from "../messages";
import { settingsPath } from "../paths";
import { Documents } from "./documents";
import { PassageSearch } from "./passage-search";

export function CollectionView({ collection }: { collection: CollectionSummary }): ReactNode {
  const { can } = useViewer();
  const { name, description, retriever } = collection;
  const actions = can("admin") && <AdminActions collection={collection} />;
  return (
    <PageBody>
      <PageHeader title={name} description={description} actions={actions} />
      {!retriever && <IndexNotice />}
      {!retriever && <Documents collection={name} />}
      {(can("ask") || can("upload")) && <PassageSearch collection={name} />}
    </PageBody>
  );
}

function AdminActions({ collection }: { collection: CollectionSummary }): ReactNode {
  const t = useText(documentMessages);
  const common = useText(commonMessages);
  const router = useRouter();

  async function remove(): Promise<void> {
    await api("DELETE", settingsPath(collection.name));
    router.push("/documents");
    router.refresh();
  }

  return (
    <>
      <CollectionSettings collection={collection}>
        <Button icon={<Settings />}>{t("settings.edit")}</Button>
      </CollectionSettings>
      <ConfirmDialog
        title={t("settings.deleteTitle", { name: collection.name })}
        description={t("settings.deleteHint")}
        onConfirm={remove}
        trigger={<Button icon={<Trash2 />}>{common("delete")}</Button>}
      />
    </>
  );
}
