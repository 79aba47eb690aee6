"use client";

import { PanelLeft } from "lucide-react";
import { Dialog as Drawer } from "radix-ui";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Logo } from "@/app/_ui/logo";
import { shellMessages } from "./messages";
import { Sidebar } from "./sidebar";
import { type Viewer, ViewerContext } from "./viewer";

export function Shell({ viewer, children }: { viewer: Viewer; children: ReactNode }): ReactNode {
  const t = useText(shellMessages);
  return (
    <ViewerContext value={viewer}>
      <div className="flex h-dvh flex-col md:flex-row">
        <a href="#content" className="fixed top-2 left-2 z-50 rounded-md border bg-surface px-3 py-2 not-focus:sr-only">
          {t("skip")}
        </a>
        <aside className="hidden w-60 shrink-0 border-r bg-panel md:block">
          <Sidebar />
        </aside>
        <PhoneHeader />
        <main id="content" tabIndex={-1} className="relative min-h-0 min-w-0 flex-1 overflow-y-auto outline-none">
          {children}
        </main>
      </div>
    </ViewerContext>
  );
}

function PhoneHeader(): ReactNode {
  const t = useText(shellMessages);
  const [open, setOpen] = useState(false);
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b px-2 font-semibold md:hidden">
      <Drawer.Root open={open} onOpenChange={setOpen}>
        <Drawer.Trigger asChild>
          <Button variant="ghost" size="icon" className="size-9" aria-label={t("openNavigation")}>
            <PanelLeft />
          </Button>
        </Drawer.Trigger>
        <Drawer.Portal>
          <Drawer.Overlay className="fixed inset-0 z-30 bg-scrim" />
          <Drawer.Content
            onOpenAutoFocus={focusDrawer}
            aria-describedby={undefined}
            className="fixed inset-y-0 left-0 z-30 w-72 border-r bg-panel outline-none"
          >
            <Drawer.Title className="sr-only">{t("navigation")}</Drawer.Title>
            <Sidebar onNavigate={() => setOpen(false)} />
          </Drawer.Content>
        </Drawer.Portal>
      </Drawer.Root>
      <Logo />
      Askwarden
    </header>
  );
}

/** Left alone, the focus would go to the search field and raise the phone's keyboard. */
function focusDrawer(event: Event): void {
  event.preventDefault();
  if (event.target instanceof HTMLElement) event.target.focus();
}
