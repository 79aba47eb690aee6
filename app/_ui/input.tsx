"use client";

import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

// Phones zoom in on a control whose text is under 16 pixels.
const control =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-ink -outline-offset-1 placeholder:text-muted disabled:opacity-60 aria-invalid:border-danger max-sm:text-[1rem]";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldControl()} className={cn(control, "h-8", className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea {...useFieldControl()} rows={3} className={cn(control, "py-1.5", className)} {...props} />;
}

/** The browser's own select, which phones and screen readers handle best. Its children are `option` elements. */
export function Select({ className, ...props }: ComponentProps<"select">): ReactNode {
  return (
    <span className={cn("relative inline-flex min-w-0 items-center", className)}>
      <select {...useFieldControl()} className={cn(control, "h-8 appearance-none truncate pr-7")} {...props} />
      <ChevronDown className="pointer-events-none absolute right-2 size-3.5 text-muted" />
    </span>
  );
}
