import type { Metadata } from "next";
import { headers } from "next/headers";
import { getLocale } from "next-intl/server";
import type { ReactNode } from "react";
import { Providers } from "./_ui/providers";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Askwarden", template: "%s · Askwarden" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = await getLocale();
  const nonce = (await headers()).get("x-nonce") ?? undefined;
  return (
    // The theme's class is set by a script before React starts.
    <html lang={locale === "zh" ? "zh-Hans" : locale} suppressHydrationWarning>
      <body>
        <Providers locale={locale} nonce={nonce}>
          {children}
        </Providers>
      </body>
    </html>
  );
}
