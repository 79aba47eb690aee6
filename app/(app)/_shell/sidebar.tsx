"use client";

import { SquarePen } from "lucide-react";
import Link from "next/link";
import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { IconButton } from "@/app/_ui/icon-button";
import { Logo } from "@/app/_ui/logo";
import { ConversationList } from "./conversation-list";
import { shellMessages } from "./messages";
import { type NavItem, navItems } from "./nav-items";
import { SidebarLink } from "./sidebar-link";
import { UserMenu } from "./user-menu";
import { useViewer } from "./viewer";

export function Sidebar({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const t = useText(shellMessages);
  const { can } = useViewer();
  const pathname = usePathname();
  const inConversation = useSearchParams().has("c");
  const items = navItems.filter(
    ({ permission, unless }) => (!permission || can(permission)) && !(unless && can(unless)),
  );
  const adminItems = items.filter((item) => item.permission === "admin");

  function link({ href, label, icon: Icon }: NavItem): ReactNode {
    const current = (pathname === href && !inConversation) || pathname.startsWith(`${href}/`);
    return (
      <SidebarLink key={label} href={href} current={current} onClick={onNavigate} className="font-medium">
        <Icon />
        {t(`nav.${label}`)}
      </SidebarLink>
    );
  }

  return (
    <div className="flex h-full flex-col">
      <div className="flex h-12 shrink-0 items-center gap-2 pr-2 pl-3.5 font-semibold">
        <Logo />
        <span className="flex-1">Askwarden</span>
        {can("ask") && (
          <IconButton label={t("conversations.new")} asChild>
            <Link href="/" prefetch={false} onClick={onNavigate}>
              <SquarePen />
            </Link>
          </IconButton>
        )}
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto px-2 pb-2">
        <nav aria-label={t("navigation")} className="flex flex-col gap-px">
          {items.filter((item) => item.permission !== "admin").map(link)}
          {adminItems.length > 0 && <p className="mt-3 px-2 py-1 text-muted text-xs">{t("admin")}</p>}
          {adminItems.map(link)}
        </nav>
        {can("ask") && <ConversationList onNavigate={onNavigate} />}
      </div>
      <UserMenu />
    </div>
  );
}
