"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "./button";
import { cn } from "./cn";
import { Form } from "./form";
import { commonMessages } from "./messages";
import { ErrorNotice } from "./notice";
import { toast } from "./toast";
import { useAction } from "./use-action";

type SaveFormProps = {
  onSave: (fields: FormData, form: HTMLFormElement) => Promise<unknown>;
  /** "Save", unless given. */
  submitLabel?: string;
  className?: string;
  children: ReactNode;
};

/** Settings on a page. Once they are saved it says so, and has the server draw the page again. */
export function SaveForm({ onSave, submitLabel, className, children }: SaveFormProps): ReactNode {
  const t = useText(commonMessages);
  const router = useRouter();
  const save = useAction(async (form: HTMLFormElement) => {
    await onSave(new FormData(form), form);
    toast.success(t("saved"));
    router.refresh();
  });
  return (
    <Form onSubmit={save.run} className={cn("flex flex-col gap-4", className)}>
      {children}
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" busy={save.busy} className="self-start">
        {submitLabel ?? t("save")}
      </Button>
    </Form>
  );
}
