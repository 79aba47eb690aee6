"use client";

import { Check, ChevronRight, Minus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { Spinner } from "@/app/_ui/spinner";
import { useDuration } from "@/app/_ui/use-duration";
import type { Step } from "@/lib/agent/turn";
import { chatMessages } from "./messages";
import type { TurnState } from "./turn-state";

type Progress = Pick<TurnState, "steps" | "reconnecting"> & { answer?: { durationMs: number } };

/** The work as it happens, folded to one line when it is over. */
export function Steps({ turn }: { turn: Progress }): ReactNode {
  const t = useText(chatMessages);
  const duration = useDuration();
  const { steps, answer, reconnecting } = turn;

  if (!answer) {
    const waiting = reconnecting || steps.length === 0;
    return (
      <ol aria-live="polite" className="flex flex-col gap-1.5 text-muted">
        {steps.map((step) => (
          <StepLine key={step.id} step={step} live={!reconnecting} />
        ))}
        {waiting && (
          <li className="flex items-center gap-2">
            <Spinner className="size-3.5" />
            {t(reconnecting ? "steps.reconnecting" : "steps.starting")}
          </li>
        )}
      </ol>
    );
  }
  if (steps.length === 0) return null;
  return (
    <details className="group/steps -mb-1 text-muted">
      <summary className="flex w-fit list-none items-center gap-1 rounded py-1 text-xs hover:text-ink">
        {t("steps.summary", { count: steps.length })} · {duration(answer.durationMs)}
        <ChevronRight className="size-3 transition-transform group-open/steps:rotate-90" />
      </summary>
      <ol className="mt-1 mb-2 flex flex-col gap-1.5 border-l pl-3">
        {steps.map((step) => (
          <StepLine key={step.id} step={step} live={false} whole />
        ))}
      </ol>
    </details>
  );
}

function StepLine({ step, live, whole }: { step: Step; live: boolean; whole?: boolean }): ReactNode {
  const t = useText(chatMessages);
  const icons = {
    running: live ? <Spinner className="text-accent-ink" /> : <Minus />,
    done: <Check />,
    failed: <X role="img" aria-label={t("steps.failed")} className="text-danger" />,
  };
  return (
    <li className="flex gap-2 [&_svg]:mt-0.75 [&_svg]:size-3.5">
      {icons[step.state]}
      <div className="min-w-0">
        <p className={whole ? "wrap-anywhere" : "truncate"}>
          <span className={cn("mr-2", live && step.state === "running" && "text-ink")}>{t(`steps.${step.kind}`)}</span>
          <span className="font-mono text-xs">{step.subject}</span>
        </p>
        {step.note && <p className="wrap-anywhere text-xs">{step.note}</p>}
      </div>
    </li>
  );
}
