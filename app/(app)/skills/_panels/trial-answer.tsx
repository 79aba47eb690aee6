import { BadgeCheck, Check, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { AnswerText } from "@/app/(app)/_chat/answer-text";
import { Citations } from "@/app/(app)/_chat/citations";
import { ResultCard } from "@/app/(app)/_chat/result-card";
import { Steps } from "@/app/(app)/_chat/steps";
import type { Trial } from "@/lib/authoring/skills/shapes";
import { wordingKey } from "@/lib/skills/wording";
import { useWorkspace } from "../_draft/workspace";
import { setAt } from "../_form/edit-yaml";
import { panelMessages } from "./messages";

type TrialProps = { question: string; trial: Trial };

export function TrialAnswer({ question, trial }: TrialProps): ReactNode {
  const t = useText(panelMessages);
  const { results, usage, role } = trial;
  const isVerified = results.length > 0 && results.every(({ verified }) => verified);
  return (
    <div className="flex flex-col gap-3">
      {!trial.granted && <Notice tone="warning">{t("try.notGranted", { role })}</Notice>}
      <Steps turn={{ steps: trial.steps, answer: trial }} />
      <AnswerText answer={trial} />
      {results.map((result, index) => (
        <ResultCard key={result.auditId} result={result} index={index} />
      ))}
      <Citations citations={trial.citations} />
      <p className="flex flex-wrap items-center gap-2 text-muted text-xs">
        {isVerified && (
          <Badge tone="success">
            <BadgeCheck />
            {t("try.verified")}
          </Badge>
        )}
        {t("try.cost", { calls: usage.modelCalls, tokens: usage.promptTokens + usage.completionTokens, role })}
      </p>
      {!isVerified && <KeepButtons question={question} trial={trial} />}
    </div>
  );
}

/** A right answer becomes part of the skill with one click. */
function KeepButtons({ question, trial: { results } }: TrialProps): ReactNode {
  const t = useText(panelMessages);
  const { skill, yaml, edit } = useWorkspace();
  const [result] = results;
  const source = yaml.text(["source"]) || skill.source;
  if (!result || results.length > 1 || yaml.obstacle || result.source !== source) return null;

  const { sql } = result;
  const kinds = [
    { list: "queries", key: "questions", Icon: BadgeCheck, entry: { questions: [question], sql } },
    { list: "tests", key: "question", Icon: FlaskConical, entry: { question, sql } },
  ] as const;
  return (
    <div className="flex flex-wrap gap-1.5">
      {kinds.map(({ list, key, Icon, entry }) => {
        const indexes = yaml.indexes([list]);
        const asked = indexes.flatMap((index) => yaml.texts([list, index, key]));
        const isKept = asked.some((other) => wordingKey(other) === wordingKey(question));
        return (
          <Button key={list} size="sm" disabled={isKept} onClick={() => edit(setAt([list, indexes.length], entry))}>
            {isKept ? <Check /> : <Icon />}
            {t(`try.keep.${list}`)}
          </Button>
        );
      })}
    </div>
  );
}
