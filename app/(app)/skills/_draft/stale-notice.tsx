import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import type { Action } from "@/app/_ui/use-action";
import { draftMessages } from "./messages";
import { useWorkspace } from "./workspace";

/** Says that another version was published since the draft began, and offers to bring it in. */
export function StaleNotice({ merge }: { merge: Action<[]> }): ReactNode {
  const t = useText(draftMessages);
  const { skill } = useWorkspace();
  const action = (
    <Button size="sm" busy={merge.busy} onClick={() => merge.run()}>
      {t("stale.merge")}
    </Button>
  );
  return (
    <Notice tone="warning" title={t("stale.title", { version: skill.version })} action={action}>
      {t("stale.body")}
    </Notice>
  );
}
