"use client";

import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { IconButton } from "@/app/_ui/icon-button";
import { Notice } from "@/app/_ui/notice";
import { AnswerFooter } from "./answer-footer";
import { AnswerText } from "./answer-text";
import { Citations } from "./citations";
import { chatMessages } from "./messages";
import { Choices, NextQuestions } from "./next-questions";
import { ParameterForm } from "./parameter-form";
import { PendingCalls } from "./pending-calls";
import { ResultCard } from "./result-card";
import { Steps } from "./steps";
import type { TurnState } from "./turn-state";
import type { Asking, Thread } from "./use-thread";

type TurnProps = {
  turn: TurnState;
  latest: boolean;
  /** Whether any turn of the conversation is running. */
  busy: boolean;
  thread: Pick<Thread, "confirm" | "cancel">;
  onAsk: (asking: Asking) => void;
  onEdit: (question: string) => void;
};

export function Turn({ turn, latest, busy, thread, onAsk, onEdit }: TurnProps): ReactNode {
  const t = useText(chatMessages);
  const { question, source, mode, answer } = turn;
  // The latest turn fills the view, so its question can sit at the top while the answer grows beneath it.
  const frame = cn("flex flex-col gap-3 py-5", latest && "min-h-[100cqh]");
  const askNext = (next: string): void => onAsk({ question: next, source });
  const askInstead = (instead: string): void => onAsk({ question: instead, source, mode, retryOf: turn.id });
  const retry = (): void => askInstead(question);

  if (turn.status === "withheld") {
    return (
      <article className={frame}>
        <Notice title={t("turn.withheld")}>{t("turn.withheldBody")}</Notice>
      </article>
    );
  }

  return (
    <article aria-busy={turn.status === "running"} className={frame}>
      <div className="group flex items-center justify-end gap-1">
        <IconButton
          label={t("turn.editQuestion")}
          onClick={() => onEdit(question)}
          className="focus-visible:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0"
        >
          <Pencil className="size-3.5" />
        </IconButton>
        <h2 className="wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-xl bg-subtle px-3.5 py-2 text-base">
          {question}
        </h2>
      </div>
      <Steps turn={turn} />
      {answer && <AnswerText answer={answer} />}
      {turn.results.map((result, index) => (
        <ResultCard key={result.auditId} result={result} answer={answer} index={index} />
      ))}
      {answer && (
        <>
          {answer.status === "answered" && answer.template && (
            <ParameterForm template={answer.template} busy={busy} onAsk={askInstead} />
          )}
          <Citations citations={answer.citations} />
          {answer.status === "confirm" && (
            <PendingCalls
              calls={answer.pending ?? []}
              onConfirm={() => thread.confirm(turn)}
              onDecline={() => thread.cancel(turn)}
            />
          )}
          {latest && <Choices choices={answer.choices ?? []} onAsk={askNext} />}
          <AnswerFooter answer={answer} feedback={turn.feedback} onRetry={busy ? undefined : retry} />
          {latest && <NextQuestions answer={answer} onAsk={askNext} />}
        </>
      )}
    </article>
  );
}
