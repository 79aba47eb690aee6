import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { type Tone, tones } from "./tone";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs [&_svg]:size-3",
        tones[tone],
        className,
      )}
      {...props}
    />
  );
}
