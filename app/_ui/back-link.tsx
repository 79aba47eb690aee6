import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

/** The way up from a page, above its header. */
export function BackLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className="-mb-2 flex w-fit items-center gap-1.5 text-muted hover:text-ink">
      <ArrowLeft />
      {children}
    </Link>
  );
}
