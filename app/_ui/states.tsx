"use client";

import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "./button";
import { commonMessages } from "./messages";
import { Spinner } from "./spinner";
import { useErrorText } from "./use-error-text";

type EmptyStateProps = { icon?: ReactNode; title: ReactNode; description?: ReactNode; action?: ReactNode };
type ErrorStateProps = { error: unknown; onRetry?: () => unknown };

/** Stands where content will be, and says what to do next. */
export function EmptyState({ icon, title, description, action }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 px-4 py-12 text-center">
      {icon && <div className="mb-2 grid size-9 place-items-center rounded-lg border bg-panel text-muted">{icon}</div>}
      <p className="wrap-anywhere max-w-lg font-medium">{title}</p>
      {description && <p className="max-w-sm text-muted">{description}</p>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

/** Stands in for data that has not come: it is on its way, or its request failed. */
export function PendingState({ error, onRetry }: ErrorStateProps): ReactNode {
  return error ? <ErrorState error={error} onRetry={onRetry} /> : <LoadingState />;
}

export function LoadingState({ label }: { label?: string }): ReactNode {
  const t = useText(commonMessages);
  return (
    <div role="status" className="flex items-center justify-center gap-2 px-4 py-12 text-muted">
      <Spinner />
      {label ?? t("loading")}
    </div>
  );
}

export function ErrorState({ error, onRetry }: ErrorStateProps): ReactNode {
  const t = useText(commonMessages);
  const { message, hint } = useErrorText()(error);
  const retry = onRetry && <Button onClick={() => onRetry()}>{t("retry")}</Button>;
  return (
    <div role="alert">
      <EmptyState icon={<CircleAlert className="text-danger" />} title={message} description={hint} action={retry} />
    </div>
  );
}
