"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { isApiError } from "@/app/_ui/api";
import { cn } from "@/app/_ui/cn";
import { ErrorNotice } from "@/app/_ui/notice";
import { NotFound } from "@/app/_ui/page-failure";
import { ErrorState, LoadingState } from "@/app/_ui/states";
import { AttachFile } from "@/app/(app)/files/attach-file";
import { Composer, type ComposerHandle } from "./composer";
import { type Mode, ModePicker, SourcePicker } from "./composer-options";
import { chatMessages } from "./messages";
import { setAddress } from "./set-address";
import { Turn } from "./turn";
import { type Asking, type Thread, useThread } from "./use-thread";
import { Greeting, Suggestions } from "./welcome";

type ThreadViewProps = { storedId?: string; onCreated: (id: string) => void };

const column = "mx-auto w-full max-w-204 px-4 md:px-6";

export function ThreadView({ storedId, onCreated }: ThreadViewProps): ReactNode {
  const t = useText(chatMessages);
  const address = useSearchParams();
  const source = address.get("source") || undefined;
  const thread = useThread(storedId, onCreated);

  const [mode, setMode] = useState<Mode>();
  const [error, setError] = useState<unknown>();
  const composer = useRef<ComposerHandle>(null);
  const list = useRef<HTMLDivElement>(null);

  const { turns = [], loadError } = thread;
  const running = turns.findLast((turn) => turn.status === "running");
  const last = turns.at(-1);
  const lastKey = last?.key;
  // A stored turn is keyed by its id. Only a new answer is read out.
  const wasAskedHere = lastKey !== last?.id;

  useEffect(() => {
    if (lastKey) list.current?.lastElementChild?.scrollIntoView();
  }, [lastKey]);

  function ask(asking: Asking): void {
    setError(undefined);
    // The button that asked is about to go, and would take the focus with it.
    composer.current?.focus();
    thread.ask({ ...asking, source: asking.source ?? source, mode: asking.mode ?? mode }).catch((failure: unknown) => {
      setError(failure);
      composer.current?.restore(asking.question);
    });
  }

  /** The buttons of a confirmation go once one is pressed. */
  function withFocusKept(decide: Thread["confirm"]): Thread["confirm"] {
    return (turn) => {
      composer.current?.focus();
      return decide(turn);
    };
  }

  if (isApiError(loadError) && loadError.code === "not_found") return <NotFound />;
  if (loadError) return <ErrorState error={loadError} onRetry={() => location.reload()} />;
  if (!thread.turns) return <LoadingState />;

  return (
    <div className="flex h-full flex-col">
      {last ? (
        <div className="mask-b-from-[calc(100%-1rem)] relative min-h-0 flex-1 overflow-y-auto [container-type:size] [scrollbar-gutter:stable_both-edges]">
          <h1 className="sr-only">{t("title")}</h1>
          <div ref={list} className={column}>
            {turns.map((turn) => (
              <Turn
                key={turn.key}
                turn={turn}
                latest={turn === last}
                busy={Boolean(running)}
                thread={{ confirm: withFocusKept(thread.confirm), cancel: withFocusKept(thread.cancel) }}
                onAsk={ask}
                onEdit={(question) => composer.current?.edit(question)}
              />
            ))}
          </div>
        </div>
      ) : (
        <Greeting className={column} />
      )}
      <div className={cn(column, "shrink-0 pb-4")}>
        <ErrorNotice error={error} className="mb-2" />
        <Composer
          ref={composer}
          firstDraft={address.get("q") ?? ""}
          opening={!last}
          running={Boolean(running)}
          onSend={(question) => ask({ question })}
          onStop={running?.id ? () => thread.cancel(running).catch(setError) : undefined}
        >
          <AttachFile onSource={(picked) => setAddress({ source: picked })} />
          <SourcePicker value={source} onChange={(picked) => setAddress({ source: picked })} />
          <ModePicker value={mode ?? "agent"} onChange={setMode} />
        </Composer>
      </div>
      <p role="status" className="sr-only">
        {wasAskedHere && last?.answer?.text}
      </p>
      {!last && <Suggestions source={source} onAsk={ask} className={column} />}
    </div>
  );
}
