import type { ReactNode } from "react";

type SectionProps = { title: ReactNode; hint?: ReactNode; action?: ReactNode; children?: ReactNode };

export function Section({ title, hint, action, children }: SectionProps): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2.5">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="font-medium">{title}</h2>
          {hint && <p className="text-muted text-xs">{hint}</p>}
        </div>
        {action && <div className="flex items-center gap-1.5">{action}</div>}
      </div>
      {children}
    </section>
  );
}
