"use client";

import { type Locale, NextIntlClientProvider } from "next-intl";
import { ThemeProvider } from "next-themes";
import { Tooltip } from "radix-ui";
import { type ReactNode, useSyncExternalStore } from "react";
import { Toaster } from "sonner";
import { commonMessages } from "./messages";

type ProvidersProps = { locale: Locale; nonce?: string; children: ReactNode };

export function Providers({ locale, nonce, children }: ProvidersProps): ReactNode {
  // The server cannot know the reader's time zone, so the first render uses UTC on both sides.
  const timeZone = useSyncExternalStore(neverChanges, browserTimeZone, () => "UTC");
  return (
    <NextIntlClientProvider locale={locale} timeZone={timeZone}>
      <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
        <Tooltip.Provider delayDuration={400} disableHoverableContent>
          {children}
        </Tooltip.Provider>
        <Toaster
          position="top-center"
          containerAriaLabel={commonMessages[locale].notifications}
          toastOptions={{
            unstyled: true,
            classNames: {
              toast: "flex w-full items-center gap-2 rounded-lg border bg-surface p-3 font-sans text-ink shadow-float",
              description: "text-muted",
              error: "[&_svg]:text-danger",
              success: "[&_svg]:text-success",
            },
          }}
        />
      </ThemeProvider>
    </NextIntlClientProvider>
  );
}

function browserTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function neverChanges(): () => void {
  return () => {};
}
