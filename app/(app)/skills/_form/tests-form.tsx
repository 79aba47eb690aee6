import { FlaskConical, Play, Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Disclosure } from "@/app/_ui/disclosure";
import { ErrorNotice } from "@/app/_ui/notice";
import { Spinner } from "@/app/_ui/spinner";
import { SqlView } from "@/app/_ui/sql-view";
import { EmptyState } from "@/app/_ui/states";
import { sameFiles } from "@/lib/skills/skill-files";
import { useWorkspace } from "../_draft/workspace";
import { Section } from "../_parts/section";
import { VerdictBadge } from "../_parts/verdict-badge";
import { setAt } from "./edit-yaml";
import { formMessages } from "./messages";
import { ProblemBadge } from "./problem-badge";
import type { TestRuns } from "./use-test-runs";
import { AddButton, ProblemsAt, RemoveAt, SqlAt, TextAt } from "./yaml-fields";

export function TestsForm({ runs }: { runs: TestRuns }): ReactNode {
  const t = useText(formMessages);
  const { files, yaml, edit } = useWorkspace();
  const [open, setOpen] = useState<number>();
  const tests = yaml.indexes(["tests"]);
  const results = tests.flatMap((index) => runs.resultOf(index) ?? []);
  const passed = results.filter(({ verdict }) => verdict === "right").length;
  const isOutdated = results.some((result) => !sameFiles(result.files, files));
  const isRunning = runs.running !== undefined;

  function add(): void {
    edit(setAt(["tests", tests.length], { question: "", sql: "" }));
    setOpen(tests.length);
  }

  const actions = (
    <>
      <Button
        size="sm"
        icon={isRunning ? <Square /> : <Play />}
        disabled={tests.length === 0}
        onClick={() => (isRunning ? runs.stop() : runs.run(tests))}
      >
        {t(isRunning ? "tests.stop" : "tests.runAll")}
      </Button>
      <AddButton onClick={add}>{t("tests.add")}</AddButton>
    </>
  );
  return (
    <Section title={t("tests.title")} hint={t("tests.hint")} action={actions}>
      <ErrorNotice error={runs.error} />
      <div className="divide-y rounded-lg border bg-surface">
        {tests.length === 0 && (
          <EmptyState icon={<FlaskConical />} title={t("tests.empty")} description={t("tests.emptyHint")} />
        )}
        {tests.map((index) => (
          <TestRow key={index} index={index} runs={runs} open={open === index} onOpen={setOpen} />
        ))}
      </div>
      <p role="status" className="text-muted text-xs">
        {results.length > 0 && t("tests.score", { passed, total: results.length })} {isOutdated && t("tests.outdated")}
      </p>
    </Section>
  );
}

type TestRowProps = { index: number; runs: TestRuns; open: boolean; onOpen: (index: number | undefined) => void };

function TestRow({ index, runs, open, onOpen }: TestRowProps): ReactNode {
  const t = useText(formMessages);
  const { yaml, catalog } = useWorkspace();
  const path = ["tests", index];
  const question = yaml.text([...path, "question"]);
  const name = t("tests.name", { number: index + 1 });
  const result = runs.resultOf(index);
  const badges = (
    <>
      <ProblemBadge path={path} />
      {runs.running === index ? <Spinner /> : result && <VerdictBadge verdict={result.verdict} />}
    </>
  );
  return (
    <Disclosure
      summary={question || name}
      badges={badges}
      open={open}
      onOpenChange={(on) => onOpen(on ? index : undefined)}
    >
      <TextAt
        path={[...path, "question"]}
        aria-label={t("tests.question")}
        placeholder={t("tests.question")}
        autoFocus={!question}
      />
      <SqlAt path={[...path, "sql"]} label={t("tests.sql")} onSubmit={() => runs.run([index])} />
      <ProblemsAt path={path} />
      {result?.note && <p className="wrap-anywhere text-muted">{result.note}</p>}
      {result?.sql && (
        <div className="flex flex-col gap-1.5">
          <p className="text-muted text-xs">{t("tests.lastQuery")}</p>
          <SqlView sql={result.sql} dialect={catalog.dialect} />
        </div>
      )}
      <div className="flex items-center justify-between">
        <Button size="sm" icon={<Play />} disabled={runs.running !== undefined} onClick={() => runs.run([index])}>
          {t("tests.run")}
        </Button>
        <RemoveAt path={path} name={name} onRemoved={() => onOpen(undefined)} />
      </div>
    </Disclosure>
  );
}
