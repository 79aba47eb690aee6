"use client";

import { ReceiptText } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { useDuration } from "@/app/_ui/use-duration";
import type { AnswerResult } from "@/lib/agent/turn";
import type { Answer } from "@/lib/conversations/run";
import { chatMessages } from "./messages";

const list = "grid grid-cols-[5.5rem_1fr] gap-x-3 gap-y-1.5";

/** How an answer came about, and where that is on record. */
export function Receipt({ answer }: { answer: Answer }): ReactNode {
  const t = useText(chatMessages);
  const duration = useDuration();
  const { skills, usage, model, results } = answer;
  const calls = [model, t("receipt.calls", { count: usage.modelCalls })].filter(Boolean).join(" · ");
  const trigger = (
    <Button variant="ghost" size="sm" icon={<ReceiptText />} className="font-normal">
      {t("receipt.title")}
    </Button>
  );
  return (
    <Dialog title={t("receipt.title")} trigger={trigger} className="max-w-lg">
      <dl className={list}>
        {skills.length > 0 && (
          <Line label={t("receipt.skills")}>{skills.map(({ name, version }) => `${name} v${version}`).join(", ")}</Line>
        )}
        <Line label={t("receipt.model")}>{usage.modelCalls > 0 ? calls : t("receipt.noModel")}</Line>
        {usage.modelCalls > 0 && (
          <Line label={t("receipt.tokens")}>
            {t("receipt.tokenCounts", { prompt: usage.promptTokens, completion: usage.completionTokens })}
          </Line>
        )}
        <Line label={t("receipt.time")}>{duration(answer.durationMs)}</Line>
        <Line label={t("receipt.log")}>
          <Link href={`/audit/runs/${answer.runId}`} prefetch={false} className="link font-mono text-xs">
            {answer.auditId}
          </Link>
        </Line>
      </dl>
      {results.map((result, index) => (
        <QueryReceipt key={result.auditId} result={result} number={index + 1} />
      ))}
    </Dialog>
  );
}

function QueryReceipt({ result, number }: { result: AnswerResult; number: number }): ReactNode {
  const t = useText(chatMessages);
  const duration = useDuration();
  const { role, version, filtered, masked } = result.policy;
  const rules = [...new Set(result.findings.map(({ rule }) => rule))].join(", ");
  return (
    <section className="mt-4 border-t pt-4">
      <h3 className="mb-2 font-medium">
        {t("receipt.query", { number: String(number) })}
        {result.verified && ` · ${t("turn.verified")}`}
      </h3>
      <dl className={list}>
        <Line label={t("turn.source")}>{result.source}</Line>
        {result.reads.length > 0 && (
          <Line label={t("receipt.reads")}>{result.reads.map(({ table }) => table).join(", ")}</Line>
        )}
        <Line label={t("receipt.checks")}>{rules ? t("receipt.findings", { rules }) : t("receipt.passed")}</Line>
        <Line label={t("receipt.policy")}>
          {t("receipt.role", { role, version: String(version) })}
          {filtered.length > 0 && <p>{t("receipt.filtered", { names: filtered.join(", ") })}</p>}
          {masked.length > 0 && <p>{t("receipt.masked", { names: masked.join(", ") })}</p>}
        </Line>
        <Line label={t("receipt.time")}>{duration(result.durationMs)}</Line>
        <Line label={t("receipt.log")}>
          <span className="font-mono text-xs">{result.auditId}</span>
        </Line>
      </dl>
    </section>
  );
}

function Line({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
