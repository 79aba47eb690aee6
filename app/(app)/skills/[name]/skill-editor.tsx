import { type ReactNode, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Disclosure } from "@/app/_ui/disclosure";
import { Tab, TabList, TabPanel, Tabs } from "@/app/_ui/tabs";
import type { SkillDetail } from "@/lib/authoring/skills/shapes";
import type { Problem } from "@/lib/skills/skill";
import { DraftNotices } from "../_draft/draft-notices";
import { EditorHeader } from "../_draft/editor-header";
import { draftMessages } from "../_draft/messages";
import { useOpenSkill } from "../_draft/use-open-skill";
import { WorkspaceContext } from "../_draft/workspace";
import { FormGuard } from "../_form/form-guard";
import { OverviewForm } from "../_form/overview-form";
import { QueriesForm } from "../_form/queries-form";
import { SettingsForm } from "../_form/settings-form";
import { TablesForm } from "../_form/tables-form";
import { TestsForm } from "../_form/tests-form";
import { useTestRuns } from "../_form/use-test-runs";
import { FilesPanel, type Place } from "../_panels/files-panel";
import { HistoryPanel } from "../_panels/history-panel";
import { type TryHandle, TryPane } from "../_panels/try-pane";
import { ProblemList } from "../_parts/problem-list";

/** The tabs, with the keys of skill.yaml that each one edits. */
const keysByTab = {
  overview: [],
  tables: ["source", "tables", "joins", "rules"],
  queries: ["queries"],
  tests: ["tests"],
  settings: ["type", "version", "author", "tags", "requires", "actions", "config"],
  files: [],
  history: [],
};
type TabName = keyof typeof keysByTab;

export function SkillEditor({ skill, refresh }: { skill: SkillDetail; refresh: () => Promise<unknown> }): ReactNode {
  const t = useText(draftMessages);
  const workspace = useOpenSkill(skill, refresh);
  const { yaml, problems, problemsAt } = workspace;
  const testRuns = useTestRuns(workspace);
  const [tab, setTab] = useState("overview");
  const [place, setPlace] = useState<Place>({ file: "SKILL.md" });
  const tryPane = useRef<TryHandle>(null);

  function show({ file, line }: Pick<Problem, "file"> & { line?: number }): void {
    setPlace({ file, line });
    setTab("files");
  }

  function hasProblems(name: TabName): boolean {
    if (name === "overview") return problems.some(({ file }) => file === "SKILL.md");
    return problemsAt(...keysByTab[name].map((key) => [key])).length > 0;
  }

  const counts: Partial<Record<TabName, number>> = {
    tables: yaml.keys(["tables"]).length,
    queries: yaml.indexes(["queries"]).length,
    tests: yaml.indexes(["tests"]).length,
  };
  const forms = {
    tables: <TablesForm />,
    queries: <QueriesForm onTry={(question) => tryPane.current?.offer(question)} />,
    tests: <TestsForm runs={testRuns} />,
    settings: <SettingsForm />,
  };
  return (
    <WorkspaceContext value={workspace}>
      <div className="flex min-h-full flex-col xl:h-full">
        <EditorHeader onTry={() => tryPane.current?.offer()} />
        <div className="flex min-h-0 flex-1 flex-col xl:flex-row">
          <Tabs value={tab} onValueChange={setTab} className="flex min-w-0 flex-1 flex-col">
            <TabList aria-label={t("tabs.label")} className="shrink-0 gap-5 px-4 md:px-6">
              {(Object.keys(keysByTab) as TabName[]).map((name) => (
                <Tab key={name} value={name} className="h-10">
                  {t(`tabs.${name}`)}
                  {Boolean(counts[name]) && <span className="font-normal text-muted text-xs">{counts[name]}</span>}
                  {hasProblems(name) && (
                    <span role="img" aria-label={t("hasProblems")} className="size-1.5 rounded-full bg-danger" />
                  )}
                </Tab>
              ))}
            </TabList>
            <div className="relative flex-1 px-4 pb-8 md:px-6 xl:overflow-y-auto">
              <DraftNotices onShow={show} />
              <TabPanel value="overview">
                <OverviewForm onOpenFile={() => show({ file: "SKILL.md" })} />
              </TabPanel>
              {Object.entries(forms).map(([name, form]) => (
                <TabPanel key={name} value={name}>
                  <FormGuard obstacle={yaml.obstacle} file="skill.yaml" onOpenFile={() => show({ file: "skill.yaml" })}>
                    {form}
                  </FormGuard>
                </TabPanel>
              ))}
              <TabPanel value="files">
                <FilesPanel place={place} onGo={setPlace} />
              </TabPanel>
              <TabPanel value="history">
                <HistoryPanel />
              </TabPanel>
            </div>
            {problems.length > 0 && (
              <div className="border-t bg-panel md:px-3">
                <Disclosure summary={t("problems", { count: problems.length })}>
                  <ProblemList problems={problems} onShow={show} className="max-h-40 overflow-y-auto" />
                </Disclosure>
              </div>
            )}
          </Tabs>
          <TryPane ref={tryPane} />
        </div>
      </div>
    </WorkspaceContext>
  );
}
