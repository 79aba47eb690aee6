"use client";

import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { Dialog, DialogFooter, type DialogProps } from "./dialog";
import { ErrorNotice } from "./notice";
import { useAction } from "./use-action";

type ConfirmDialogProps = Omit<DialogProps, "children"> & {
  confirmLabel: string;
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
  const [ownOpen, setOwnOpen] = useState(false);
  const confirm = useAction(async () => {
    await onConfirm();
    setOpen(false);
  });

  function setOpen(open: boolean): void {
    confirm.reset();
    setOwnOpen(open);
    dialog.onOpenChange?.(open);
  }

  return (
    <Dialog {...dialog} open={dialog.open ?? ownOpen} onOpenChange={setOpen}>
      <ErrorNotice error={confirm.error} />
      <DialogFooter>
        <Button variant={variant} busy={confirm.busy} onClick={() => confirm.run()}>
          {confirmLabel}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
