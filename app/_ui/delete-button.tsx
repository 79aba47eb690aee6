import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ConfirmDialog } from "./confirm-dialog";
import { IconButton } from "./icon-button";

type DeleteButtonProps = { label: string; title: string; description: string; onConfirm: () => Promise<unknown> };

/** A row's bin, which asks first. `label` names the button, and the rest is the dialog's. */
export function DeleteButton({ label, ...dialog }: DeleteButtonProps): ReactNode {
  const trigger = (
    <IconButton label={label}>
      <Trash2 />
    </IconButton>
  );
  return <ConfirmDialog trigger={trigger} {...dialog} />;
}
