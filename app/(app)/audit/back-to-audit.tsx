import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { BackLink } from "@/app/_ui/back-link";
import { useViewer } from "@/app/(app)/_shell/viewer";
import { auditMessages } from "./messages";

export function BackToAudit(): ReactNode {
  const t = useText(auditMessages);
  const isAuditor = useViewer().can("read-audit");
  return <BackLink href="/audit">{t(isAuditor ? "title" : "own.title")}</BackLink>;
}
