import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { useFieldControl } from "@/app/_ui/field";
import { isComposing } from "@/app/_ui/is-composing";
import { Options } from "@/app/_ui/options";
import { formMessages } from "./messages";

type ChipsInputProps = {
  values: string[];
  onChange: (values: string[]) => void;
  /** The accessible name, outside a Field. */
  label?: string;
  placeholder?: string;
  suggestions?: string[];
};

/** A list of short texts. Enter, a comma or leaving the field adds what was typed. */
export function ChipsInput({ values, onChange, label, placeholder, suggestions = [] }: ChipsInputProps): ReactNode {
  const t = useText(formMessages);
  const listId = useId();
  const [typed, setTyped] = useState("");
  const distinct = [...new Set(values)];

  function add(): void {
    const added = typed.split(/[,，、]/).flatMap((text) => text.trim() || []);
    if (added.length > 0) onChange([...new Set([...values, ...added])]);
    setTyped("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || !["Enter", ","].includes(event.key)) return;
    event.preventDefault();
    add();
  }

  return (
    <div className="flex min-h-8 min-w-0 flex-wrap items-center gap-1 rounded-md border border-line-strong bg-surface p-0.75 outline-accent-ink -outline-offset-1 has-[input:focus]:outline-2">
      {distinct.map((value) => (
        <span key={value} className="wrap-anywhere inline-flex items-center rounded bg-subtle pl-1.5 text-xs">
          {value}
          <button
            type="button"
            aria-label={t("remove", { name: value })}
            className="grid size-6 shrink-0 place-items-center rounded text-muted hover:text-ink"
            onClick={() => onChange(values.filter((other) => other !== value))}
          >
            <X className="size-3" />
          </button>
        </span>
      ))}
      <input
        {...useFieldControl()}
        aria-label={label}
        list={suggestions.length > 0 ? listId : undefined}
        placeholder={values.length === 0 ? placeholder : undefined}
        className="h-6 w-8 flex-1 px-1.5 outline-none placeholder:text-muted max-sm:text-[1rem]"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={add}
      />
      <datalist id={listId}>
        <Options names={suggestions.filter((name) => !values.includes(name))} />
      </datalist>
    </div>
  );
}
