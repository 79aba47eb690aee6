import { type ReactNode, useEffect, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { Disclosure } from "@/app/_ui/disclosure";
import { ErrorNotice } from "@/app/_ui/notice";
import { Spinner } from "@/app/_ui/spinner";
import { SqlView } from "@/app/_ui/sql-view";
import type { AnswerChange, PublishPreview } from "@/lib/authoring/skills/shapes";
import { Section } from "../_parts/section";
import { VerdictBadge } from "../_parts/verdict-badge";
import { draftMessages } from "./messages";
import { useWorkspace } from "./workspace";

const tones = { added: "success", removed: "danger", altered: "warning", same: "neutral", unknown: "neutral" } as const;

/** Verified answers are known at once. Tests wait for the model, so they follow, and need not be waited for. */
export function AnswerChanges({ verified }: { verified: AnswerChange[] }): ReactNode {
  const t = useText(draftMessages);
  const { skill, files, yaml } = useWorkspace();
  const [tested, setTested] = useState<{ answers?: AnswerChange[]; error?: unknown }>();
  const tests = yaml.indexes(["tests"]).length;

  useEffect(() => {
    if (tests === 0) return;
    const asking = new AbortController();
    const { signal } = asking;
    const preview = api<PublishPreview>("POST", `/skills/${skill.name}/preview`, { files, tests: true }, { signal });
    preview.then(setTested, (error) => signal.aborted || setTested({ error }));
    return () => asking.abort();
  }, [skill.name, files, tests]);

  const answers = tested?.answers ?? verified;
  const isWaiting = tests > 0 && !tested;
  return (
    <Section title={t("answers.title")} hint={answers.length === 0 && tests === 0 && t("answers.none")}>
      <div className="divide-y rounded-lg border empty:hidden">
        {answers.map((answer) => (
          <ChangeRow key={`${answer.kind} ${answer.change} ${answer.question}`} answer={answer} />
        ))}
        {isWaiting && (
          <p role="status" className="flex items-center gap-2 px-3 py-2 text-muted">
            <Spinner />
            {t("answers.testing", { count: tests })}
          </p>
        )}
      </div>
      <ErrorNotice error={tested?.error} />
    </Section>
  );
}

function ChangeRow({ answer }: { answer: AnswerChange }): ReactNode {
  const t = useText(draftMessages);
  const { question, change, sqlBefore, sqlAfter, before, after } = answer;
  const sides = [
    { label: t("publish.before"), sql: sqlBefore, verdict: before },
    { label: t("publish.after"), sql: sqlAfter, verdict: after },
  ];
  const badges = (
    <>
      {after && <VerdictBadge verdict={after} />}
      <Badge tone={tones[change]}>{t(`answers.${change}`)}</Badge>
    </>
  );
  return (
    <Disclosure summary={question} badges={badges}>
      <div className="grid gap-3 sm:grid-cols-2">
        {sides.map(({ label, sql, verdict }) => (
          <div key={label} className="flex min-w-0 flex-col gap-1.5">
            <p className="flex items-center gap-2 text-muted text-xs">
              {label}
              {verdict && <VerdictBadge verdict={verdict} />}
            </p>
            {sql ? <SqlView sql={sql} verbatim /> : <p className="text-muted">{t("answers.noQuery")}</p>}
          </div>
        ))}
      </div>
    </Disclosure>
  );
}
