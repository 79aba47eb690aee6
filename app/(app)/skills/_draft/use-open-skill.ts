import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { toast } from "@/app/_ui/toast";
import { useLeaveWarning } from "@/app/_ui/use-leave-warning";
import type { SkillDetail } from "@/lib/authoring/skills/shapes";
import { clearAt, type Edit, editYaml, removeAt, setAt } from "../_form/edit-yaml";
import { yamlView } from "../_form/yaml-view";
import { useCatalog } from "../_parts/use-catalog";
import { draftSaver, storedIn } from "./draft-saver";
import { draftMessages } from "./messages";
import { useUndoable } from "./use-undoable";
import type { Workspace } from "./workspace";

export function useOpenSkill(skill: SkillDetail, refresh: () => Promise<unknown>): Workspace {
  const t = useText(draftMessages);
  const [saver] = useState(() => draftSaver(skill.name, storedIn(skill), () => toast(t("mergedWindow"))));
  const state = useSyncExternalStore(saver.subscribe, saver.state, saver.state);
  const { files, stored, checked } = state;
  const isUnsaved = files !== stored.files;
  const hasDraft = isUnsaved || stored.revision > 0;
  const undoable = useUndoable(saver);
  useLeaveWarning(isUnsaved && t("leave"));

  const text = files["skill.yaml"] ?? "";
  const checkedText = checked?.files["skill.yaml"] ?? "";
  const yaml = useMemo(() => yamlView(text), [text]);
  const checkedYaml = useMemo(() => yamlView(checkedText), [checkedText]);
  const catalog = useCatalog(yaml.text(["source"]) || skill.source);
  const problems = checked?.problems ?? [];

  // With no work of one's own at stake, the page follows what others publish.
  const isBehind = !hasDraft && stored.baseVersion < skill.version;
  useEffect(() => {
    if (isBehind) saver.reset(storedIn(skill));
  }, [isBehind, saver, skill]);

  // The same files can break or recover when the schema changes.
  const health = JSON.stringify(skill.health);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of health is the reason to check again
  useEffect(() => void saver.check(), [saver, health]);

  function edit(...edits: Edit[]): void {
    saver.change((now) => ({ ...now, "skill.yaml": editYaml(now["skill.yaml"] ?? "", ...edits) }));
  }

  return {
    ...state,
    skill,
    saver,
    isUnsaved,
    hasDraft,
    catalog,
    yaml,
    edit,
    set: (path, value) => edit(value.length > 0 ? setAt(path, value) : clearAt(path)),
    remove: (path) => undoable(() => edit(removeAt(path))),
    problems,
    problemsAt: (...paths) =>
      problems.filter(({ file, line }) => file === "skill.yaml" && paths.some((at) => checkedYaml.covers(at, line))),
    refresh,
    async reopen() {
      saver.reset(storedIn(await api<SkillDetail>("GET", `/skills/${skill.name}`)));
      await refresh();
    },
  };
}
