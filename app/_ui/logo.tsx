import type { ReactNode } from "react";
import { cn } from "./cn";

/** A shield that is also a speech bubble. */
export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true" className={cn("size-5 shrink-0", className)}>
      <path d="M12 1.5l9 3v7.2c0 5-3.8 9.3-9 9.3H3V4.5z" className="fill-accent" />
      <path
        d="M8 11.8l2.8 2.8L16 9"
        className="fill-none stroke-2 stroke-on-accent"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
