"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { type ComponentProps, type ReactElement, type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "./button";
import { cn } from "./cn";
import { commonMessages } from "./messages";

export type DialogProps = {
  title: ReactNode;
  description?: ReactNode;
  /** The button that opens it, unless `open` is given. */
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  className?: string;
  children: ReactNode;
};

export function Dialog({ title, description, trigger, className, children, ...state }: DialogProps): ReactNode {
  const t = useText(commonMessages);
  return (
    <Primitive.Root {...state}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-scrim p-4 sm:pt-[12vh]">
          <Content
            {...(description ? {} : { "aria-describedby": undefined })}
            className={cn("relative w-full min-w-0 max-w-md rounded-xl border bg-surface p-5 shadow-float", className)}
          >
            <Primitive.Title className="wrap-anywhere pr-8 font-semibold text-base">{title}</Primitive.Title>
            {description && (
              <Primitive.Description className="wrap-anywhere mt-1 text-muted">{description}</Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <Button variant="ghost" size="icon" aria-label={t("close")} className="absolute top-4 right-4">
                <X />
              </Button>
            </Primitive.Close>
          </Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** Radix gives the focus back only to a trigger; a dialog opened from elsewhere would drop it on the page. */
function Content(props: ComponentProps<typeof Primitive.Content>): ReactNode {
  const [opener] = useState(focusedControl);
  return <Primitive.Content {...props} onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()} />;
}

/** A menu's item goes with its menu, so the menu's button stands in for it. */
function focusedControl(): Element | null {
  const menuButton = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  return menuButton ? document.getElementById(menuButton) : document.activeElement;
}

/** A dialog's last row: Cancel, then the buttons given. */
export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  const t = useText(commonMessages);
  return (
    <div className="mt-5 flex flex-wrap justify-end gap-2">
      <Primitive.Close asChild>
        <Button>{t("cancel")}</Button>
      </Primitive.Close>
      {children}
    </div>
  );
}
