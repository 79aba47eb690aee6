import { createContext, useContext } from "react";
import type { SkillDetail } from "@/lib/authoring/skills/shapes";
import type { Path, Problem } from "@/lib/skills/skill";
import type { Edit } from "../_form/edit-yaml";
import type { YamlView } from "../_form/yaml-view";
import type { Catalog } from "../_parts/use-catalog";
import type { DraftSaver, DraftState } from "./draft-saver";

/** One open skill. The files are the only state: the form reads them and writes to them. */
export type Workspace = DraftState & {
  skill: SkillDetail;
  saver: DraftSaver;
  isUnsaved: boolean;
  /** Whether there is work that has not been published, saved or not. */
  hasDraft: boolean;
  catalog: Catalog;
  /** Of skill.yaml, as are the paths and edits below. */
  yaml: YamlView;
  edit: (...edits: Edit[]) => void;
  /** An empty value clears the place. */
  set: (path: Path, value: string | string[]) => void;
  /** Offers to undo it. */
  remove: (path: Path) => void;
  problems: Problem[];
  problemsAt: (...paths: Path[]) => Problem[];
  /** Reads the skill again, as after publishing. */
  refresh: () => Promise<unknown>;
  /** Drops what is on the screen for what the server holds. */
  reopen: () => Promise<void>;
};

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("This component belongs inside the skill editor.");
  return workspace;
}
