import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { useViewer } from "@/app/(app)/_shell/viewer";
import { auditMessages } from "./messages";

export function BackLink(): ReactNode {
  const t = useText(auditMessages);
  const isAuditor = useViewer().can("read-audit");
  return (
    <Link href="/audit" className="-mb-2 flex w-fit items-center gap-1.5 text-muted hover:text-ink">
      <ArrowLeft />
      {t(isAuditor ? "title" : "own.title")}
    </Link>
  );
}
