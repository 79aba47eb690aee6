"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import type { Template } from "@/lib/agent/turn";
import { fillWording } from "@/lib/skills/wording";
import { chatMessages } from "./messages";

type ParametersProps = { template: Template; busy: boolean; onAsk: (question: string) => void };

/** A verified question's parameters. Changing them asks it anew, so this answer stays beside the next. */
export function ParameterForm({ template, busy, onAsk }: ParametersProps): ReactNode {
  const t = useText(chatMessages);
  const [values, setValues] = useState(template.values);
  const entries = Object.entries(values);
  const isChanged = entries.some(([name, value]) => value !== template.values[name]);
  const isFilled = entries.every(([, value]) => value.trim() !== "");

  function submit(): void {
    onAsk(fillWording(template.wording, values));
    setValues(template.values);
  }

  return (
    <Form aria-label={t("turn.parameters")} onSubmit={submit} className="flex flex-wrap items-center gap-x-3 gap-y-2">
      {entries.map(([name, value]) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: Input is the control
        <label key={name} className="flex items-center gap-2 text-muted">
          {name.replaceAll("_", " ")}
          <Input
            value={value}
            autoComplete="off"
            className="h-7 w-32"
            onChange={({ target }) => setValues({ ...values, [name]: target.value })}
          />
        </label>
      ))}
      <Button type="submit" size="sm" disabled={busy || !isChanged || !isFilled}>
        {t("turn.askWith")}
      </Button>
    </Form>
  );
}
