import type { ReactNode } from "react";
import { Logo } from "@/app/_ui/logo";

type EntryCardProps = { title: string; lead: string; children: ReactNode };

/** The frame of the pages that are seen before signing in. */
export function EntryCard({ title, lead, children }: EntryCardProps): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center gap-6 bg-panel px-4 pt-[14vh] pb-8">
      <p className="flex items-center gap-2 font-semibold text-lg tracking-tight">
        <Logo className="size-7" />
        Askwarden
      </p>
      <div className="flex w-full max-w-sm flex-col gap-4 rounded-xl border bg-surface p-6 shadow-card">
        <header>
          <h1 className="font-semibold text-lg tracking-tight">{title}</h1>
          <p className="wrap-anywhere text-muted">{lead}</p>
        </header>
        {children}
      </div>
    </main>
  );
}
