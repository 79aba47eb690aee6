"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { DeleteButton } from "@/app/_ui/delete-button";
import { IconButton } from "@/app/_ui/icon-button";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import { nameOf } from "@/lib/models/model-settings";
import type { ModelView, Overview } from "@/lib/models/overview";
import { DownloadBar } from "./download-bar";
import { modelMessages } from "./messages";
import { presets } from "./presets";
import { useTrial } from "./use-trial";

type Props = { model: ModelView; overview: Overview; onEdit: () => void; onChange: () => Promise<unknown> };

export function ModelCard({ model, overview, onEdit, onChange }: Props): ReactNode {
  const t = useText(modelMessages);
  const common = useText(commonMessages);
  const trial = useTrial(onChange);
  const send = useAction((...request: Parameters<typeof api>) => api(...request).then(onChange));

  const { name, settings, status, shortContext } = model;
  const { routing, environment } = overview;
  const isBuiltIn = settings.provider === "built-in";
  const isSaved = name !== "environment";
  const facts = [
    isBuiltIn ? t("builtIn") : presets[settings.provider].label,
    !isBuiltIn && settings.url,
    t("contextOf", { tokens: settings.contextTokens }),
    !isSaved && environment.isSet && t("fromEnvironment"),
  ];

  return (
    <Card role="group" aria-label={nameOf(settings)} className="flex flex-col gap-3">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="wrap-anywhere font-semibold">{nameOf(settings)}</h2>
            {name === routing.defaultModel && <Badge tone="accent">{t("default")}</Badge>}
            <Badge tone={model.remote ? "warning" : "neutral"}>{t(model.remote ? "remote" : "local")}</Badge>
          </div>
          <p className="wrap-anywhere text-muted">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <div className="flex items-center gap-1.5">
          {name !== routing.defaultModel && (
            <Button
              size="sm"
              busy={send.busy}
              onClick={() => send.run("PUT", "/models/routing", { ...routing, defaultModel: name })}
            >
              {t("makeDefault")}
            </Button>
          )}
          {(!isBuiltIn || status?.state === "ready") && (
            <Button size="sm" busy={trial.busy} onClick={() => trial.run({ name, settings })}>
              {t("test")}
            </Button>
          )}
          {isSaved && (
            <>
              <IconButton label={common("edit")} onClick={onEdit}>
                <Pencil />
              </IconButton>
              <DeleteButton
                label={common("delete")}
                title={t("deleteTitle", { name: nameOf(settings) })}
                description={t(isBuiltIn ? "deleteKeepsFile" : "deleteForgetsKey")}
                onConfirm={() => api("DELETE", `/models/${name}`).then(onChange)}
              />
            </>
          )}
        </div>
      </div>
      {status?.state === "downloading" && <DownloadBar {...status} />}
      {status?.state === "failed" && (
        <Notice
          tone="danger"
          title={t("failed")}
          action={
            <Button size="sm" busy={send.busy} onClick={() => send.run("POST", "/models/retry", {})}>
              {common("retry")}
            </Button>
          }
        >
          {status.reason}
        </Notice>
      )}
      {shortContext && (
        <Notice tone="warning" title={t("shortContext", { tokens: shortContext.tokens })}>
          {shortContext.remedy} {!isBuiltIn && t("thenTest")}
        </Notice>
      )}
      {trial.outcome}
      <ErrorNotice error={send.error} />
    </Card>
  );
}
