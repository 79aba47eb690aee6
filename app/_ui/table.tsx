import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** A framed table that scrolls sideways on a narrow screen. Its children are `thead` and `tbody`, with `Th` and `Td`. */
export function Table({ label, className, ...props }: ComponentProps<"table"> & { label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable from the keyboard
    <section tabIndex={0} aria-label={label} className="relative overflow-x-auto rounded-lg border bg-surface">
      <table className={cn("w-full text-left [&_tbody_tr:hover]:bg-panel", className)} {...props} />
    </section>
  );
}

export function Th({ className, ...props }: ComponentProps<"th">): ReactNode {
  return (
    <th
      scope="col"
      className={cn("h-8 whitespace-nowrap bg-panel px-3 font-medium text-muted text-xs", className)}
      {...props}
    />
  );
}

export function Td({ className, ...props }: ComponentProps<"td">): ReactNode {
  return <td className={cn("border-t px-3 py-2", className)} {...props} />;
}
