"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "./button";
import { DialogFooter } from "./dialog";
import { Form } from "./form";
import { commonMessages } from "./messages";
import { ErrorNotice } from "./notice";
import { useAction } from "./use-action";

type DialogFormProps = {
  /** The button is busy until this ends, and a failure is shown above it. */
  onSubmit: (fields: FormData) => unknown;
  /** "Save", unless given. */
  submitLabel?: string;
  variant?: "danger" | "primary";
  disabled?: boolean;
  children?: ReactNode;
};

/** A dialog's fields, with Cancel and the button that sends them. */
export function DialogForm({
  onSubmit,
  submitLabel,
  variant = "primary",
  disabled,
  children,
}: DialogFormProps): ReactNode {
  const t = useText(commonMessages);
  const submit = useAction(async (form: HTMLFormElement) => onSubmit(new FormData(form)));
  return (
    <Form onSubmit={submit.run}>
      <div className="flex flex-col gap-4">
        {children}
        <ErrorNotice error={submit.error} />
      </div>
      <DialogFooter>
        <Button type="submit" variant={variant} busy={submit.busy} disabled={disabled}>
          {submitLabel ?? t("save")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
