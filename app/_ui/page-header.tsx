import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

type PageHeaderProps = { title: ReactNode; description?: ReactNode; actions?: ReactNode };

export function PageHeader({ title, description, actions }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">{title}</h1>
        {description && <p className="max-w-2xl text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}

/** A page's margins and width, with an even gap between its children. */
export function PageBody({ className, ...props }: ComponentProps<"div">): ReactNode {
  return (
    <div className={cn("mx-auto flex w-full max-w-6xl flex-col gap-5 p-4 md:px-8 md:py-7", className)} {...props} />
  );
}
