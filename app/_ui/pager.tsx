"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "./button";
import { commonMessages } from "./messages";

export const pageSize = 50;

type PagerProps = { offset: number; total: number; onChange: (offset: number) => void };

export function Pager({ offset, total, onChange }: PagerProps): ReactNode {
  const t = useText(commonMessages);
  if (offset === 0 && total <= pageSize) return null;
  const to = Math.min(total, offset + pageSize);
  return (
    <div className="flex items-center justify-end gap-2">
      <span className="text-muted tabular-nums">
        {t("paging.range", { from: Math.min(total, offset + 1), to, total })}
      </span>
      <Button size="sm" disabled={offset === 0} onClick={() => onChange(offset - pageSize)}>
        {t("paging.previous")}
      </Button>
      <Button size="sm" disabled={to >= total} onClick={() => onChange(to)}>
        {t("paging.next")}
      </Button>
    </div>
  );
}
