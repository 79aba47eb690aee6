import { useText } from "@/app/_i18n/use-text";
import { toast } from "@/app/_ui/toast";
import { mergeFiles } from "@/lib/authoring/skills/merge-files";
import type { DraftSaver } from "./draft-saver";
import { draftMessages } from "./messages";

/** Removes something from the files, with a way back that keeps whatever is typed in between. */
export function useUndoable(saver: DraftSaver): (removal: () => void) => void {
  const t = useText(draftMessages);
  return (removal) => {
    const { files: before, stored } = saver.state();
    removal();
    const after = saver.state().files;
    const undo = (): void => saver.change((now) => mergeFiles(now, after, before, stored.baseVersion).files);
    toast(t("removed"), {
      duration: 8000,
      action: { label: t("undo"), onClick: undo },
      classNames: { actionButton: "link ml-auto" },
    });
  };
}
