import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/app/_ui/cn";

type SidebarLinkProps = ComponentProps<typeof Link> & { current: boolean };

export function SidebarLink({ current, className, ...props }: SidebarLinkProps): ReactNode {
  return (
    <Link
      prefetch={false}
      aria-current={current ? "page" : undefined}
      className={cn(
        "flex h-9 items-center gap-2 rounded-md px-2 -outline-offset-2 hover:bg-subtle hover:text-ink md:h-7",
        current ? "bg-subtle text-ink" : "text-muted",
        className,
      )}
      {...props}
    />
  );
}
