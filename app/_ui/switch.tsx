"use client";

import { Switch as Primitive } from "radix-ui";
import { type ComponentProps, type ReactNode, useId } from "react";
import { cn } from "./cn";

type SwitchProps = ComponentProps<typeof Primitive.Root> & { label?: ReactNode };

export function Switch({ label, className, ...props }: SwitchProps): ReactNode {
  const id = useId();
  return (
    <span className={cn("relative inline-flex items-start gap-2", className)}>
      <Primitive.Root
        id={id}
        className="my-px h-4.5 w-8 shrink-0 rounded-full bg-line-strong p-0.5 disabled:opacity-50 data-[state=checked]:bg-accent"
        {...props}
      >
        <Primitive.Thumb className="block size-3.5 rounded-full bg-on-accent shadow-card transition-transform data-[state=checked]:translate-x-3.5" />
      </Primitive.Root>
      {label && <label htmlFor={props.id ?? id}>{label}</label>}
    </span>
  );
}
