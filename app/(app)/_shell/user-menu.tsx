"use client";

import { ChevronsUpDown, LogOut, UserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import { signOut } from "next-auth/react";
import { useLocale } from "next-intl";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { type Locale, localeCookie, localeNames, locales } from "@/app/_i18n/locales";
import { useText } from "@/app/_i18n/use-text";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "@/app/_ui/menu";
import { useToastError } from "@/app/_ui/toast";
import { shellMessages } from "./messages";
import { useViewer } from "./viewer";

const themes = ["system", "light", "dark"] as const;

export function UserMenu(): ReactNode {
  const t = useText(shellMessages);
  const { email, role } = useViewer();
  const { theme = "system", setTheme } = useTheme();
  const locale = useLocale();
  const router = useRouter();
  const toastError = useToastError();

  function setLocale(chosen: Locale): void {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on pages served without TLS
    document.cookie = `${localeCookie}=${chosen}; path=/; max-age=31536000; samesite=lax`;
    router.refresh();
  }

  async function leave(): Promise<void> {
    await signOut({ redirect: false });
    // A whole page load, so that nothing of this person's stays in memory.
    location.assign("/");
  }

  const trigger = (
    <button type="button" className="flex w-full items-center gap-2 rounded-md p-1.5 text-left hover:bg-subtle">
      <span
        aria-hidden="true"
        className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-accent-ink text-xs uppercase"
      >
        {email[0]}
      </span>
      <span className="min-w-0 flex-1 text-xs">
        <span className="block truncate font-medium">{email}</span>
        <span className="block truncate text-muted">{role}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );

  return (
    <div className="border-t p-2">
      <Menu trigger={trigger} side="top" align="start" className="w-56">
        <MenuChoices
          label={t("theme")}
          value={theme}
          options={themes.map((value) => ({ value, label: t(`themes.${value}`) }))}
          onChange={setTheme}
        />
        <MenuSeparator />
        <MenuChoices
          label={t("language")}
          value={locale}
          options={locales.map((value) => ({ value, label: localeNames[value] }))}
          onChange={setLocale}
        />
        <MenuSeparator />
        <MenuItem onSelect={() => router.push("/account")}>
          <UserRound />
          {t("account")}
        </MenuItem>
        <MenuItem onSelect={() => leave().catch(toastError)}>
          <LogOut />
          {t("signOut")}
        </MenuItem>
      </Menu>
    </div>
  );
}
