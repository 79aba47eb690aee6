import type { ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { Tooltip } from "./tooltip";

/** A button that shows only an icon. `label` is its accessible name and its tooltip. */
export function IconButton({ label, ...props }: ButtonProps & { label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <Button variant="ghost" size="icon" aria-label={label} {...props} />
    </Tooltip>
  );
}
