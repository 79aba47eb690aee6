"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { fileMessages } from "./messages";

/** Asks for an address that the server is to fetch a file from. */
export function AddressDialog({ onAddress }: { onAddress: (url: string) => void }): ReactNode {
  const t = useText(fileMessages);
  const [open, setOpen] = useState(false);

  function submit(fields: FormData): void {
    onAddress(String(fields.get("url")));
    setOpen(false);
  }

  return (
    <Dialog title={t("address.open")} trigger={<Button>{t("address.open")}</Button>} open={open} onOpenChange={setOpen}>
      <DialogForm submitLabel={t("address.next")} onSubmit={submit}>
        <Field label={t("address.label")} hint={t("address.hint")}>
          <Input name="url" type="url" required autoComplete="off" />
        </Field>
      </DialogForm>
    </Dialog>
  );
}
