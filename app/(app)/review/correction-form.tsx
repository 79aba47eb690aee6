import { BadgeCheck, FlaskConical, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CodeEditor } from "@/app/_ui/code-editor";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { Options } from "@/app/_ui/options";
import { ResultTable } from "@/app/_ui/result-table";
import { SqlView } from "@/app/_ui/sql-view";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { useApi } from "@/app/_ui/use-api";
import { useCatalog } from "@/app/(app)/skills/_parts/use-catalog";
import type { Publication, ReviewItem, SkillDetail, SkillSummary } from "@/lib/authoring/skills/shapes";
import type { Result } from "@/lib/sandbox/result";
import { toSkillName } from "@/lib/skills/skill-files";
import { reviewMessages } from "./messages";

export type Correction = { question: string; source: string; skill: string; sql: string };

export type CorrectionFormProps = {
  item: ReviewItem;
  changes: Partial<Correction>;
  onChange: (changes: Partial<Correction>) => void;
  onClosed: () => void;
};

export function CorrectionForm({ item, changes, onChange, onClosed }: CorrectionFormProps): ReactNode {
  const t = useText(reviewMessages);
  const last = item.queries.at(-1);
  const sources = useCatalog(undefined).sources.map(({ name }) => name);
  const source = changes.source ?? last?.source ?? item.source ?? sources[0] ?? "";
  const catalog = useCatalog(source);
  const all = useApi<{ skills: SkillSummary[] }>("/skills").data?.skills;
  const names = (all ?? []).flatMap((one) =>
    one.editable && one.state === "published" && one.source === source ? one.name : [],
  );
  const used = item.skills.find(({ name }) => names.includes(name))?.name;
  const skill = changes.skill ?? used ?? names[0] ?? toSkillName(`${source} answers`);
  const readers = useApi<SkillDetail>(names.includes(skill) ? `/skills/${skill}` : null).data?.roles;
  const { question = item.question.replace(/^(\s*\/[a-z\d-]+\s+)+/, ""), sql = last?.sql ?? "" } = changes;
  const change = (more: Partial<Correction>): void => onChange({ ...changes, ...more });
  const path = `/review/${item.runId}`;

  const [result, setResult] = useState<Result>();
  const run = useAction(async () => {
    setResult(undefined);
    setResult(await api<Result>("POST", `${path}/run`, { source, sql }));
  });
  const close = useAction(async (as?: "query" | "test") => {
    if (as) {
      const { version } = await api<Publication>("POST", `${path}/resolve`, { as, skill, question, sql, source });
      toast.success(t("resolved", { skill, version }));
    } else {
      await api("DELETE", path);
    }
    onClosed();
  });

  const cannotKeep = close.busy || !all || !sql.trim() || !question.trim();
  return (
    <div className="flex flex-col gap-3 sm:px-5.5 sm:pb-1">
      <Field label={t("question")} hint={t("questionHint")}>
        <Input value={question} onChange={({ target }) => change({ question: target.value })} />
      </Field>
      {[...item.queries.slice(0, -1).entries()].map(([index, earlier]) => (
        <SqlView key={index} sql={earlier.sql} />
      ))}
      <CodeEditor
        label={t("sql")}
        language="sql"
        dialect={catalog.dialect}
        schema={catalog.schema}
        placeholder={t("sql")}
        value={sql}
        onChange={(text) => change({ sql: text })}
        onSubmit={run.run}
        className="max-h-96 min-h-24"
      />
      <div className="flex gap-2">
        <Button icon={<Play />} busy={run.busy} disabled={!sql.trim()} onClick={() => run.run()}>
          {t("run")}
        </Button>
        <Select
          aria-label={t("source")}
          value={source}
          onChange={({ target }) => change({ source: target.value, skill: undefined })}
        >
          <Options names={sources} value={source} />
        </Select>
      </div>
      <ErrorNotice error={run.error} />
      {result && <ResultTable result={result} />}
      {result?.findings.map(({ rule, severity, message }) => (
        <Notice key={`${rule} ${message}`} tone={severity === "error" ? "danger" : "warning"} title={message} />
      ))}
      <div className="flex flex-wrap items-end gap-2 border-t pt-3">
        <Field label={t("skill")} className="min-w-40">
          <Select value={skill} onChange={({ target }) => change({ skill: target.value })}>
            <Options names={names} value={skill} />
          </Select>
        </Field>
        <Button variant="primary" icon={<BadgeCheck />} disabled={cannotKeep} onClick={() => close.run("query")}>
          {t("asQuery")}
        </Button>
        <Button icon={<FlaskConical />} disabled={cannotKeep} onClick={() => close.run("test")}>
          {t("asTest")}
        </Button>
        <Button variant="ghost" className="ml-auto" disabled={close.busy} onClick={() => close.run()}>
          {t("dismiss")}
        </Button>
      </div>
      <p className="text-muted text-xs">{readers ? t("readers", { roles: readers.join(", ") }) : t("publishes")}</p>
      <ErrorNotice error={close.error} />
    </div>
  );
}
