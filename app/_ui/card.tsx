import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

type CardProps = Omit<ComponentProps<"div">, "title"> & {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
};

export function Card({ title, description, actions, className, children, ...props }: CardProps): ReactNode {
  return (
    <div className={cn("min-w-0 rounded-lg border bg-surface p-4 shadow-card", className)} {...props}>
      {title && (
        <div className="mb-3 flex flex-wrap items-start justify-between gap-2 last:mb-0">
          <div className="min-w-0">
            <h2 className="font-semibold">{title}</h2>
            {description && <p className="text-muted">{description}</p>}
          </div>
          {actions && <div className="flex items-center gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </div>
  );
}
