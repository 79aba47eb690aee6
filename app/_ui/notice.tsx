"use client";

import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { type Tone, tones } from "./tone";
import { useErrorText } from "./use-error-text";

const icons = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type NoticeProps = { tone?: Tone; title?: ReactNode; action?: ReactNode; className?: string; children?: ReactNode };

export function Notice({ tone = "neutral", title, action, className, children }: NoticeProps): ReactNode {
  const Icon = icons[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={cn("flex items-start gap-2 rounded-lg px-3 py-2", tones[tone], className)}
    >
      <Icon className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1">
        {title && <p className="font-medium">{title}</p>}
        {children && <div className="text-ink">{children}</div>}
      </div>
      {action}
    </div>
  );
}

/** A failure's message and hint, or nothing while there is no failure. */
export function ErrorNotice({ error, className }: { error: unknown; className?: string }): ReactNode {
  const describe = useErrorText();
  if (!error) return null;
  const { message, hint } = describe(error);
  return (
    <Notice tone="danger" title={message} className={cn("whitespace-pre-line", className)}>
      {hint}
    </Notice>
  );
}
