"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import type { ModelView, Overview } from "@/lib/models/overview";
import { FirstChoice } from "./first-choice";
import { modelMessages } from "./messages";
import { ModelCard } from "./model-card";
import { ModelDialog } from "./model-dialog";
import type { PresetName } from "./presets";
import { RoutingForm } from "./routing-form";

function refreshInterval(overview?: Overview): number {
  return overview?.models.some((model) => model.status?.state === "downloading") ? 1000 : 5000;
}

export function ModelsPage({ roles }: { roles: string[] }): ReactNode {
  const t = useText(modelMessages);
  const { data: overview, error, mutate } = useApi<Overview>("/models", { refreshInterval, dedupingInterval: 500 });
  const [editing, setEditing] = useState<ModelView | PresetName>();
  if (!overview) return <PendingState error={error} onRetry={mutate} />;

  const { models, routing, environment } = overview;
  const refresh = (): Promise<unknown> => mutate();
  const followsEnvironment = routing.defaultModel === "environment";
  const usual = models.find((model) => model.name === routing.defaultModel);
  const isUndecided = followsEnvironment || usual?.status?.state === "failed";
  const add = (
    <Button icon={<Plus />} onClick={() => setEditing("openai")}>
      {t("add")}
    </Button>
  );

  return (
    <PageBody className="max-w-4xl">
      <PageHeader title={t("title")} description={t("description")} actions={add} />
      {environment.problem && <Notice tone="danger" title={environment.problem} />}
      {!usual && (
        <Notice tone="warning" title={t("none")}>
          {t("noneHint")}
        </Notice>
      )}
      {models.map((model) => (
        <ModelCard
          key={model.name}
          model={model}
          overview={overview}
          onEdit={() => setEditing(model)}
          onChange={refresh}
        />
      ))}
      {environment.isSet && <Notice>{t(followsEnvironment ? "environmentApplies" : "environmentOverridden")}</Notice>}
      {isUndecided && <FirstChoice overview={overview} onPreset={setEditing} onChange={refresh} />}
      {models.length > 0 && <RoutingForm overview={overview} roles={roles} onChange={refresh} />}
      {editing && (
        <ModelDialog
          start={editing}
          suggestDefault={isUndecided}
          overview={overview}
          onClose={() => setEditing(undefined)}
          onChange={refresh}
        />
      )}
    </PageBody>
  );
}
