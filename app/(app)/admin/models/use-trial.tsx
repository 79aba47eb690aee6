"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import type { Trial } from "@/lib/models/try-model";
import { modelMessages } from "./messages";

type TrialState = { run: (body: object) => Promise<void>; reset: () => void; busy: boolean; outcome: ReactNode };

/** The connection test, and the notice of how it went. */
export function useTrial(onDone?: () => Promise<unknown>): TrialState {
  const t = useText(modelMessages);
  const [trial, setTrial] = useState<Trial>();
  const action = useAction(async (body: object) => {
    setTrial(undefined);
    setTrial(await api<Trial>("POST", "/models/test", body));
    await onDone?.();
  });

  function reset(): void {
    setTrial(undefined);
    action.reset();
  }

  const passed = trial && (
    <div role="status">
      <Notice
        tone={trial.calledTool ? "success" : "warning"}
        title={t("works", { seconds: (trial.durationMs / 1000).toFixed(2) })}
      >
        {!trial.calledTool && t("noToolCall")}
      </Notice>
    </div>
  );
  return { run: action.run, reset, busy: action.busy, outcome: passed ?? <ErrorNotice error={action.error} /> };
}
