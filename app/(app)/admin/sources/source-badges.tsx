"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import type { SourceOverview } from "@/lib/sources/overview";
import { sourceMessages } from "./messages";

export function SourceBadges({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  return (
    <>
      {source.builtIn && <Badge>{t("builtIn")}</Badge>}
      {source.keepValuesLocal && <Badge tone="accent">{t("local")}</Badge>}
      {source.problem && <Badge tone="danger">{t("failing")}</Badge>}
    </>
  );
}
