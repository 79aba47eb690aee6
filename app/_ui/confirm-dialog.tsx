"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Dialog, type DialogProps } from "./dialog";
import { DialogForm } from "./dialog-form";
import { commonMessages } from "./messages";

type ConfirmDialogProps = Omit<DialogProps, "children"> & {
  /** "Delete", unless given. */
  confirmLabel?: string;
  variant?: "danger" | "primary";
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  onConfirm: () => Promise<unknown>;
};

export function ConfirmDialog({
  confirmLabel,
  variant = "danger",
  onConfirm,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const t = useText(commonMessages);
  const [ownOpen, setOwnOpen] = useState(false);

  function setOpen(open: boolean): void {
    setOwnOpen(open);
    dialog.onOpenChange?.(open);
  }

  async function confirm(): Promise<void> {
    await onConfirm();
    setOpen(false);
  }

  return (
    <Dialog {...dialog} open={dialog.open ?? ownOpen} onOpenChange={setOpen}>
      <DialogForm variant={variant} submitLabel={confirmLabel ?? t("delete")} onSubmit={confirm} />
    </Dialog>
  );
}
