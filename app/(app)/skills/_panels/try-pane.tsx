import { ArrowUp, MessageSquare, Square } from "lucide-react";
import { type ReactNode, type Ref, useImperativeHandle, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Form } from "@/app/_ui/form";
import { Textarea } from "@/app/_ui/input";
import { isComposing } from "@/app/_ui/is-composing";
import { ErrorNotice } from "@/app/_ui/notice";
import { EmptyState, LoadingState } from "@/app/_ui/states";
import { useAbortable } from "@/app/_ui/use-abortable";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { Trial } from "@/lib/authoring/skills/shapes";
import type { StandIn } from "@/lib/authoring/skills/try-skill";
import { useWorkspace } from "../_draft/workspace";
import { panelMessages } from "./messages";
import { StandInPicker } from "./stand-in-picker";
import { TrialAnswer } from "./trial-answer";

/** Asks the question, unless it has a `{parameter}` to fill in first. Without one, it only takes the focus. */
export type TryHandle = { offer: (question?: string) => void };

type Attempt = { question: string; trial?: Trial; error?: unknown };

export function TryPane({ ref }: { ref: Ref<TryHandle> }): ReactNode {
  const t = useText(panelMessages);
  const { can } = useViewer();
  const { skill, files } = useWorkspace();
  const [typed, setTyped] = useState("");
  const [as, setAs] = useState<StandIn>();
  const [attempt, setAttempt] = useState<Attempt>();
  const input = useRef<HTMLTextAreaElement>(null);
  const asking = useAbortable();
  const isBusy = attempt !== undefined && !attempt.trial && !attempt.error;

  function stop(): void {
    asking.abort();
    setAttempt(undefined);
  }

  async function ask(question: string): Promise<void> {
    if (!question.trim()) return;
    const signal = asking.start();
    const body = { question, files, as, timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
    setAttempt({ question });
    try {
      const trial = await api<Trial>("POST", `/skills/${skill.name}/try`, body, { signal });
      setAttempt({ question, trial });
    } catch (error) {
      if (!signal.aborted) setAttempt({ question, error });
    }
  }

  useImperativeHandle(ref, () => ({
    offer(question) {
      if (question) flushSync(() => setTyped(question));
      input.current?.scrollIntoView();
      input.current?.focus();
      const hole = question?.match(/\{[^{}]+\}/);
      if (hole?.index !== undefined) input.current?.setSelectionRange(hole.index, hole.index + hole[0].length);
      else if (question) void ask(question);
    },
  }));

  return (
    <aside
      aria-label={t("try.title")}
      className="relative flex shrink-0 flex-col gap-3 bg-panel px-4 pt-2.5 pb-4 max-xl:border-t xl:w-96 xl:overflow-y-auto xl:border-l 2xl:w-120"
    >
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-2">
        <h2 className="font-medium">{t("try.title")}</h2>
        {can("admin") && <StandInPicker onChange={setAs} />}
      </div>
      <Form onSubmit={() => (isBusy ? stop() : ask(typed))} className="relative flex">
        <Textarea
          ref={input}
          aria-label={t("try.question")}
          placeholder={t("try.question")}
          className="field-sizing-content min-h-16 scroll-mt-16 resize-none rounded-lg pr-11"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
            event.preventDefault();
            void ask(typed);
          }}
        />
        <Button
          type="submit"
          variant="primary"
          size="icon"
          aria-label={t(isBusy ? "try.stop" : "try.ask")}
          disabled={!isBusy && !typed.trim()}
          className="absolute right-2 bottom-2"
        >
          {isBusy ? <Square className="size-3 fill-current" /> : <ArrowUp />}
        </Button>
      </Form>
      <div aria-live="polite">
        {!attempt && <EmptyState icon={<MessageSquare />} title={t("try.empty")} description={t("try.emptyHint")} />}
        {isBusy && <LoadingState label={t("try.working")} />}
        <ErrorNotice error={attempt?.error} />
        {attempt?.trial && <TrialAnswer question={attempt.question} trial={attempt.trial} />}
      </div>
    </aside>
  );
}
