"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { mutate } from "swr";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { Tab, TabList, TabPanel, Tabs } from "@/app/_ui/tabs";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { useLeaveWarning } from "@/app/_ui/use-leave-warning";
import type { Policy } from "@/lib/access/role";
import type { RoleDescription } from "@/lib/authoring/describe-roles";
import type { RoleProblem } from "@/lib/authoring/review-policy";
import { DataAccess, type Place } from "../_data/data-access";
import { roleMessages } from "../messages";
import type { Grantables } from "./grantables";
import { NameLists } from "./name-lists";
import { Permissions } from "./permissions";
import { Problems } from "./problems";

/** A role that is not stored yet has version 0. */
export function RoleEditor({ initial, grantables }: { initial: RoleDescription; grantables: Grantables }): ReactNode {
  const t = useText(roleMessages);
  const common = useText(commonMessages);
  const router = useRouter();
  const [saved, setSaved] = useState(initial);
  const [policy, setPolicy] = useState(policyOf(initial));
  const [tab, setTab] = useState("data");
  const [place, setPlace] = useState<Place>({ source: Object.keys(initial.sources)[0] ?? grantables.sources[0] });
  const [reviewing, setReviewing] = useState(false);
  const { name, version, problems } = saved;
  const path = `/roles/${encodeURIComponent(name)}`;
  const isChanged = version === 0 || JSON.stringify(policy) !== JSON.stringify(policyOf(saved));
  useLeaveWarning(isChanged && t("leave"));

  async function store(): Promise<void> {
    const role = await api<RoleDescription>("PUT", `${path}?version=${version}`, policy);
    setSaved(role);
    // What was edited while the request ran stays in the draft.
    setPolicy((latest) => (latest === policy ? policyOf(role) : latest));
    toast.success(common("saved"));
    router.refresh();
  }

  // Saving opens what is new, so that must include nothing that came after this page was loaded.
  const save = useAction(async () => {
    const latest = version > 0 ? (await api<RoleDescription>("GET", path)).problems : problems;
    if (!latest.some(isUnreviewed)) return store();
    setSaved({ ...saved, problems: latest });
    await mutate((key) => String(key).endsWith("/outline"));
    setReviewing(true);
  });
  const change = (changes: Partial<Policy>): void => setPolicy({ ...policy, ...changes });

  const actions = (
    <>
      {isChanged && <span className="text-muted">{t("unsaved")}</span>}
      {version > 0 && (
        <ConfirmDialog
          title={t("deleteTitle", { name })}
          description={t("deleteBody")}
          trigger={<Button>{common("delete")}</Button>}
          onConfirm={() => api("DELETE", path).then(() => router.replace("/admin/roles"))}
        />
      )}
      <Button
        variant="primary"
        busy={save.busy}
        disabled={!isChanged && !problems.some(isUnreviewed)}
        onClick={() => save.run()}
      >
        {common("save")}
      </Button>
    </>
  );

  return (
    <PageBody className="max-w-7xl gap-3">
      <PageHeader title={name} description={policy.description} actions={actions} />
      <ErrorNotice error={save.error} />
      <Problems
        problems={problems}
        onShow={({ source, table }) => {
          setTab("data");
          setPlace({ source, table });
        }}
      />
      <Tabs value={tab} onValueChange={setTab}>
        <TabList>
          <Tab value="data">{t("tabs.data")}</Tab>
          <Tab value="permissions">{t("tabs.permissions")}</Tab>
          <Tab value="knowledge">{t("tabs.knowledge")}</Tab>
        </TabList>
        <TabPanel value="data">
          <DataAccess
            role={name}
            policy={policy}
            sources={grantables.sources}
            place={place}
            onPlace={setPlace}
            onChange={change}
          />
        </TabPanel>
        <TabPanel value="permissions">
          <Permissions policy={policy} onChange={change} />
        </TabPanel>
        <TabPanel value="knowledge">
          <NameLists policy={policy} grantables={grantables} onChange={change} />
        </TabPanel>
      </Tabs>
      <ConfirmDialog
        open={reviewing}
        onOpenChange={setReviewing}
        title={t("problems.confirmTitle")}
        description={t("problems.confirmBody")}
        variant="primary"
        confirmLabel={common("save")}
        onConfirm={store}
      />
    </PageBody>
  );
}

function isUnreviewed({ kind }: RoleProblem): boolean {
  return kind === "unreviewed";
}

function policyOf({ name, version, problems, ...policy }: RoleDescription): Policy {
  return policy;
}
