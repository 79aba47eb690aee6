"use client";

import { CornerDownRight, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import type { Answer } from "@/lib/conversations/run";
import { chatMessages } from "./messages";

type OnAsk = (question: string) => void;

const wrapping = "wrap-anywhere h-auto max-w-full whitespace-normal py-1 text-left";

/** The skills' buttons, then the questions that are worth asking next. */
export function NextQuestions({ answer, onAsk }: { answer: Answer; onAsk: OnAsk }): ReactNode {
  const t = useText(chatMessages);
  const { actions } = answer;
  const followUps = answer.followUps.filter((question) => !actions.some(({ ask }) => ask === question));
  if (actions.length + followUps.length === 0) return null;
  return (
    <section aria-label={t("turn.followUps")} className="flex flex-col items-start border-t pt-3">
      <div className="mb-2 flex flex-wrap gap-2 empty:hidden">
        {actions.map(({ label, ask }) => (
          <Button key={`${label} ${ask}`} size="sm" title={ask} className={wrapping} onClick={() => onAsk(ask)}>
            <Zap className="text-accent-ink" />
            {label}
          </Button>
        ))}
      </div>
      {[...new Set(followUps)].map((question) => (
        <Button
          key={question}
          variant="ghost"
          className={`${wrapping} -ml-2 gap-2 px-2 font-normal`}
          onClick={() => onAsk(question)}
        >
          <CornerDownRight className="size-3.5" />
          {question}
        </Button>
      ))}
    </section>
  );
}

/** The answers on offer to the agent's own question. */
export function Choices({ choices, onAsk }: { choices: string[]; onAsk: OnAsk }): ReactNode {
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {[...new Set(choices)].map((choice) => (
        <Button key={choice} className={wrapping} onClick={() => onAsk(choice)}>
          {choice}
        </Button>
      ))}
    </div>
  );
}
