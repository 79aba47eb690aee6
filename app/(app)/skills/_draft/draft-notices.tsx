import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import { useErrorText } from "@/app/_ui/use-error-text";
import type { Problem } from "@/lib/skills/skill";
import { ProblemList } from "../_parts/problem-list";
import { Collisions } from "./collisions";
import { draftMessages } from "./messages";
import { StaleNotice } from "./stale-notice";
import { useWorkspace } from "./workspace";

/** What needs attention before anything else: a failed save, a newer version, a collision, a broken skill. */
export function DraftNotices({ onShow }: { onShow: (problem: Problem) => void }): ReactNode {
  const t = useText(draftMessages);
  const common = useText(commonMessages);
  const describe = useErrorText();
  const { skill, hasDraft, stored, saver, error } = useWorkspace();
  const merge = useAction(saver.merge);
  const retry = useAction(saver.save);

  const retryButton = (
    <Button size="sm" busy={retry.busy} onClick={() => retry.run()}>
      {common("retry")}
    </Button>
  );

  return (
    <div className="flex flex-col gap-2 pt-4 empty:hidden">
      {error !== undefined && (
        <Notice tone="danger" title={t("notSaved")} action={retryButton}>
          {describe(error).message}
        </Notice>
      )}
      {hasDraft && stored.baseVersion < skill.version && <StaleNotice merge={merge} />}
      <ErrorNotice error={merge.error} />
      <Collisions />
      {skill.health.length > 0 && (
        <Notice tone="danger" title={t("broken.title", { version: skill.version })}>
          <ProblemList problems={skill.health} onShow={hasDraft ? undefined : onShow} className="my-1.5" />
          <p className="text-muted text-xs">{t("broken.body")}</p>
        </Notice>
      )}
      {skill.state === "disabled" && <Notice>{t("disabled")}</Notice>}
      {skill.otherDrafts.length > 0 && (
        <Notice>{t("others", { users: skill.otherDrafts.map(({ user }) => user).join(", ") })}</Notice>
      )}
    </div>
  );
}
