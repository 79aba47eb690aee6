"use client";

import { ArrowUp, Square } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { isComposing } from "@/app/_ui/is-composing";
import { chatMessages } from "./messages";
import { SkillList, useSkillCompletion } from "./skill-completion";

export type ComposerHandle = {
  focus(): void;
  edit(question: string): void;
  /** Gives back a question that could not be sent, unless another is being typed. */
  restore(question: string): void;
};

type ComposerProps = {
  ref: Ref<ComposerHandle>;
  firstDraft: string;
  /** Whether this will be the conversation's first question. */
  opening: boolean;
  running: boolean;
  onSend: (question: string) => void;
  onStop?: () => void;
  children: ReactNode;
};

/** Keeps the draft to itself, so that typing draws nothing else again. */
export function Composer({ ref, firstDraft, opening, running, onSend, onStop, children }: ComposerProps): ReactNode {
  const t = useText(chatMessages);
  const inputRef = useRef<HTMLTextAreaElement>(null);
  const [value, setValue] = useState(firstDraft);
  const completion = useSkillCompletion(value, setValue);
  const question = value.trim();

  useLayoutEffect(() => {
    // Keeps what was typed while the page's scripts were still loading.
    setValue(inputRef.current?.value ?? "");
    focusWithoutKeyboard(inputRef.current);
  }, []);

  useImperativeHandle(ref, () => ({
    focus: () => focusWithoutKeyboard(inputRef.current),
    edit(text) {
      setValue(text);
      inputRef.current?.focus();
    },
    restore: (text) => setValue((typed) => typed || text),
  }));

  useLayoutEffect(() => {
    const input = inputRef.current;
    if (!input) return;
    input.style.height = "auto";
    if (value) input.style.height = `${input.scrollHeight}px`;
  }, [value]);

  function send(): void {
    if (running || !question) return;
    setValue("");
    onSend(question);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (completion.takeKey(event.key)) {
      event.preventDefault();
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      send();
    }
  }

  return (
    <div className="relative rounded-xl border border-line-strong bg-surface shadow-card has-[textarea:focus]:border-accent has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-accent-soft">
      <textarea
        ref={inputRef}
        value={value}
        rows={opening ? 2 : 1}
        aria-label={t("composer.label")}
        placeholder={t(opening ? "composer.placeholder" : "composer.followUp")}
        enterKeyHint="send"
        onChange={(event) => setValue(event.target.value)}
        onKeyDown={onKeyDown}
        {...completion.inputProps}
        className="block max-h-48 w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none placeholder:text-muted max-sm:text-[1rem]"
      />
      <SkillList completion={completion} below={opening} />
      <div className="flex items-center gap-0.5 p-1.5 pr-2 pb-2">
        {children}
        <span className="flex-1" />
        {!value && <span className="mr-2 text-muted text-xs max-sm:hidden">{t("composer.skillHint")}</span>}
        {running ? (
          <Button size="sm" icon={<Square className="size-2.5! fill-current" />} disabled={!onStop} onClick={onStop}>
            {t("composer.stop")}
          </Button>
        ) : (
          <Button variant="primary" size="icon" aria-label={t("composer.send")} disabled={!question} onClick={send}>
            <ArrowUp />
          </Button>
        )}
      </div>
    </div>
  );
}

/** On a phone the focus would raise a keyboard over the answer. */
function focusWithoutKeyboard(input: HTMLElement | null): void {
  if (matchMedia("(pointer: fine)").matches) input?.focus();
}
