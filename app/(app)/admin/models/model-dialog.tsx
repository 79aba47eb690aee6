"use client";

import { type ReactNode, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/checkbox";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { Form } from "@/app/_ui/form";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import type { ModelView, Overview } from "@/lib/models/overview";
import { modelMessages } from "./messages";
import { ModelFields } from "./model-fields";
import { draftOf, extraFieldsOf, formOf, type ModelForm } from "./model-form";
import { freeName, type PresetName } from "./presets";
import { useTrial } from "./use-trial";

type Props = {
  start: ModelView | PresetName;
  suggestDefault: boolean;
  overview: Overview;
  onClose: () => void;
  onChange: () => Promise<unknown>;
};

export function ModelDialog({ start, suggestDefault, overview, onClose, onChange }: Props): ReactNode {
  const t = useText(modelMessages);
  const common = useText(commonMessages);
  const saved = typeof start === "string" ? undefined : start;
  const element = useRef<HTMLFormElement>(null);
  const [form, setForm] = useState(() => formOf(start));
  const [makeDefault, setMakeDefault] = useState(!saved && suggestDefault);
  const trial = useTrial();
  const save = useAction(async () => {
    const name = saved?.name ?? freeName(form.provider, overview.models);
    await api("PUT", `/models/${name}`, { ...draftOf(form), makeDefault });
    await onChange();
    onClose();
  });
  const isMalformed = !extraFieldsOf(form);

  function change(next: ModelForm): void {
    setForm(next);
    trial.reset();
    save.reset();
  }

  return (
    <Dialog open onOpenChange={onClose} title={t(saved ? "edit" : "add")} className="max-w-lg">
      <Form ref={element} className="flex flex-col gap-4" onSubmit={save.run}>
        <ModelFields form={form} saved={saved} onChange={change} />
        {!saved && <Checkbox label={t("useAsDefault")} checked={makeDefault} onCheckedChange={setMakeDefault} />}
        {!save.error && trial.outcome}
        <ErrorNotice error={save.error} />
        <DialogFooter>
          {form.provider !== "built-in" && (
            <Button
              busy={trial.busy}
              disabled={isMalformed}
              onClick={() => element.current?.reportValidity() && trial.run({ name: saved?.name, ...draftOf(form) })}
            >
              {t("test")}
            </Button>
          )}
          <Button type="submit" variant="primary" busy={save.busy} disabled={isMalformed}>
            {common("save")}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
