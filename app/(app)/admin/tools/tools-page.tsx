"use client";

import { Pencil, Plus, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { DeleteButton } from "@/app/_ui/delete-button";
import { Dialog } from "@/app/_ui/dialog";
import { IconButton } from "@/app/_ui/icon-button";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import type { ToolListing } from "@/lib/tools/list-tools";
import { toolMessages } from "./messages";
import { type EditedTool, newTool, ToolForm } from "./tool-form";
import { WebSearchCard } from "./web-search-card";

export function ToolsPage(): ReactNode {
  const t = useText(toolMessages);
  const { data, error, mutate } = useApi<{ tools: ToolListing[] }>("/tools");
  const [edited, setEdited] = useState<EditedTool>();
  const tools = data?.tools.filter(({ kind }) => kind !== "web-search");
  const add = (
    <Button variant="primary" icon={<Plus />} onClick={() => setEdited(newTool)}>
      {t("add")}
    </Button>
  );
  return (
    <PageBody className="max-w-4xl">
      <PageHeader title={t("title")} description={t("description")} actions={add} />
      {(error || !data) && <PendingState error={error} onRetry={mutate} />}
      {tools?.length === 0 && <EmptyState icon={<Wrench />} title={t("empty")} description={t("emptyHint")} />}
      {tools?.map((tool) => (
        <ToolCard key={tool.name} tool={tool} onEdit={setEdited} onDeleted={mutate} />
      ))}
      {data && <WebSearchCard isOn={data.tools.some(({ kind }) => kind === "web-search")} onChanged={mutate} />}
      {edited && (
        <Dialog
          open
          onOpenChange={() => setEdited(undefined)}
          className="max-w-3xl"
          title={edited.name ? t("editTool", { name: edited.name }) : t("add")}
        >
          <ToolForm
            tool={edited}
            takenNames={tools?.map(({ name }) => name) ?? []}
            onSaved={() => mutate().then(() => setEdited(undefined))}
          />
        </Dialog>
      )}
    </PageBody>
  );
}

type ToolCardProps = { tool: ToolListing; onEdit: (tool: EditedTool) => void; onDeleted: () => unknown };

function ToolCard({ tool, onEdit, onDeleted }: ToolCardProps): ReactNode {
  const t = useText(toolMessages);
  const { name } = tool;
  const title = (
    <span className="flex flex-wrap items-center gap-2">
      <span className="wrap-anywhere font-mono">{name}</span>
      <Badge>{t(`kinds.${tool.kind}`)}</Badge>
      {tool.changes && <Badge tone="warning">{t("asksFirst")}</Badge>}
    </span>
  );
  const actions = tool.kind === "http" && (
    <>
      <IconButton label={t("editTool", { name })} onClick={() => onEdit(tool)}>
        <Pencil />
      </IconButton>
      <DeleteButton
        label={t("deleteTool", { name })}
        title={t("deleteTool", { name })}
        description={t("deleteHint")}
        onConfirm={() => api("DELETE", `/tools/${name}`).then(() => onDeleted())}
      />
    </>
  );
  return (
    <Card title={title} description={tool.description} actions={actions}>
      {tool.kind === "http" && (
        <p className="wrap-anywhere font-mono text-muted text-xs">{`${tool.method} ${tool.url}`}</p>
      )}
    </Card>
  );
}
