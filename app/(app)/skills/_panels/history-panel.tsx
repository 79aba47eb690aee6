import { History, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { Disclosure } from "@/app/_ui/disclosure";
import { Select } from "@/app/_ui/input";
import { EmptyState, ErrorState, LoadingState, PendingState } from "@/app/_ui/states";
import { toast } from "@/app/_ui/toast";
import { useApi } from "@/app/_ui/use-api";
import { useDateTime } from "@/app/_ui/use-date-time";
import { changesBetween } from "@/lib/authoring/skills/merge-files";
import type { Publication, VersionDetail, VersionSummary } from "@/lib/authoring/skills/shapes";
import { useWorkspace } from "../_draft/workspace";
import { FileDiffs } from "../_parts/file-diffs";
import { skillMessages } from "../messages";
import { panelMessages } from "./messages";

export function HistoryPanel(): ReactNode {
  const t = useText(panelMessages);
  const { skill } = useWorkspace();
  if (skill.version > 0) return <Versions key={skill.version} />;
  return <EmptyState icon={<History />} title={t("history.empty")} description={t("history.emptyHint")} />;
}

function Versions(): ReactNode {
  const t = useText(panelMessages);
  const list = useText(skillMessages);
  const dateTime = useDateTime();
  const { skill } = useWorkspace();
  const [open, setOpen] = useState<number | undefined>(skill.version);
  const path = `/skills/${skill.name}/versions`;
  const { data, error, mutate } = useApi<{ versions: VersionSummary[] }>(path, { dedupingInterval: 0 });
  if (!data) return <PendingState error={error} onRetry={mutate} />;

  const numbers = data.versions.map(({ version }) => version);
  return (
    <div className="divide-y rounded-lg border bg-surface">
      {data.versions.map(({ version, note, author, createdAt }) => {
        const summary = (
          <>
            <span className="mr-2 text-muted tabular-nums">{list("version", { version })}</span>
            {note ?? <span className="font-normal text-muted">{t("history.noNote")}</span>}
            <span className="block truncate font-normal text-muted text-xs">
              {author} · {dateTime(createdAt)}
            </span>
          </>
        );
        return (
          <Disclosure
            key={version}
            summary={summary}
            badges={version === skill.version && <Badge tone="success">{t("history.current")}</Badge>}
            open={open === version}
            onOpenChange={(on) => setOpen(on ? version : undefined)}
          >
            <Comparison version={version} others={numbers.filter((other) => other !== version)} />
          </Disclosure>
        );
      })}
    </div>
  );
}

/** One version beside another, the older on the left. At first the other is the one before it; 0 is no version. */
function Comparison({ version, others }: { version: number; others: number[] }): ReactNode {
  const t = useText(panelMessages);
  const list = useText(skillMessages);
  const { skill, refresh } = useWorkspace();
  const [other, setOther] = useState(others.find((number) => number < version) ?? 0);
  const [older, newer] = [Math.min(version, other), Math.max(version, other)];
  const path = `/skills/${skill.name}`;
  const before = useApi<VersionDetail>(older > 0 ? `${path}/versions/${older}` : null, { revalidateOnFocus: false });
  const after = useApi<VersionDetail>(`${path}/versions/${newer}`, { revalidateOnFocus: false });
  const nameOf = (number: number): string => (number > 0 ? list("version", { version: number }) : t("history.nothing"));
  const error = before.error ?? after.error;

  async function rollBack(): Promise<void> {
    const publication = await api<Publication>("POST", `${path}/roll-back`, { version });
    toast.success(t(publication.changed ? "history.done" : "history.same", { version, now: publication.version }));
    await refresh();
  }

  const trigger = (
    <Button size="sm" icon={<Undo2 />} className="ml-auto">
      {t("history.rollBack", { version })}
    </Button>
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <span className="text-muted">{t("history.compare")}</span>
        <Select
          aria-label={t("history.compare")}
          value={other}
          onChange={({ target }) => setOther(Number(target.value))}
        >
          {[...others, 0].map((number) => (
            <option key={number} value={number}>
              {nameOf(number)}
            </option>
          ))}
        </Select>
        {version !== skill.version && (
          <ConfirmDialog
            trigger={trigger}
            variant="primary"
            title={t("history.rollBack", { version })}
            description={t("history.rollBackBody", { roles: skill.roles.join(", ") })}
            confirmLabel={t("history.confirm")}
            onConfirm={rollBack}
          />
        )}
      </div>
      {error && <ErrorState error={error} />}
      {after.data && (before.data || older === 0) ? (
        <FileDiffs
          changes={changesBetween(before.data?.files ?? {}, after.data.files)}
          before={nameOf(older)}
          after={nameOf(newer)}
        />
      ) : (
        !error && <LoadingState />
      )}
    </>
  );
}
