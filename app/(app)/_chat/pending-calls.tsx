"use client";

import { Database, Play, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { ErrorNotice } from "@/app/_ui/notice";
import { SqlView } from "@/app/_ui/sql-view";
import { useAction } from "@/app/_ui/use-action";
import type { PendingCall } from "@/lib/agent/turn";
import { chatMessages } from "./messages";

type PendingCallsProps = { calls: PendingCall[]; onConfirm: () => Promise<void>; onDecline: () => Promise<void> };

export function PendingCalls({ calls, onConfirm, onDecline }: PendingCallsProps): ReactNode {
  const t = useText(chatMessages);
  const decide = useAction((decision: () => Promise<void>) => decision());
  return (
    <Card title={t("turn.confirmTitle")}>
      <div className="flex flex-col gap-3">
        {calls.map((call, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes, and two calls may be alike
          <Call key={index} call={call} />
        ))}
        <ErrorNotice error={decide.error} />
        <div className="flex gap-2">
          <Button
            variant="primary"
            icon={<Play className="size-3.5" />}
            disabled={decide.busy}
            onClick={() => decide.run(onConfirm)}
          >
            {t("turn.confirm")}
          </Button>
          <Button disabled={decide.busy} onClick={() => decide.run(onDecline)}>
            {t("turn.decline")}
          </Button>
        </div>
      </div>
    </Card>
  );
}

/** What is confirmed is shown exactly as it will be sent. */
function Call({ call: { tool, input } }: { call: PendingCall }): ReactNode {
  const sql = tool === "run_sql" && typeof input.sql === "string" ? input.sql : undefined;
  const isOnSource = sql !== undefined && typeof input.source === "string";
  return (
    <div className="flex flex-col gap-2">
      <Badge className="self-start">
        {isOnSource ? <Database /> : <Wrench />}
        {isOnSource ? String(input.source) : tool}
      </Badge>
      {sql === undefined ? (
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg border bg-panel p-3 font-mono text-xs">
          {JSON.stringify(input, null, 2)}
        </pre>
      ) : (
        <SqlView sql={sql} verbatim />
      )}
    </div>
  );
}
