"use client";

import { BadgeCheck, Database, Library, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { CopyButton } from "@/app/_ui/copy-button";
import { IconButton } from "@/app/_ui/icon-button";
import type { Answer, Feedback } from "@/lib/conversations/run";
import { FeedbackButtons } from "./feedback-buttons";
import { chatMessages } from "./messages";
import { Receipt } from "./receipt";

type AnswerFooterProps = { answer: Answer; feedback?: Feedback; onRetry?: () => void };

export function AnswerFooter({ answer, feedback, onRetry }: AnswerFooterProps): ReactNode {
  const t = useText(chatMessages);
  const sources = new Set([...answer.sources, ...answer.results.map(({ source }) => source)]);
  const collections = new Set(answer.citations.map(({ collection }) => collection));
  const verified = answer.results.length > 0 && answer.results.every((result) => result.verified);
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {verified && (
        // It must not seem to vouch for SQL that the asker has edited.
        <Badge tone="success" title={t("turn.verifiedHint")} className="[article:has([data-edited])_&]:hidden">
          <BadgeCheck />
          {t("turn.verified")}
        </Badge>
      )}
      {[...sources].map((source) => (
        <Badge key={source} title={t("turn.source")}>
          <Database />
          {source}
        </Badge>
      ))}
      {[...collections].map((collection) => (
        <Badge key={collection}>
          <Library />
          {collection}
        </Badge>
      ))}
      <Receipt answer={answer} />
      <div className="ml-auto flex [&_svg]:size-3.5">
        <CopyButton text={answer.text} label={t("turn.copy")} />
        <IconButton label={t("turn.retry")} disabled={!onRetry} onClick={onRetry}>
          <RotateCw />
        </IconButton>
        <FeedbackButtons runId={answer.runId} given={feedback} />
      </div>
    </div>
  );
}
