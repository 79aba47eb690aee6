"use client";

import { Check, Minus } from "lucide-react";
import { Checkbox as Primitive } from "radix-ui";
import { type ComponentProps, type ReactNode, useId } from "react";
import { cn } from "./cn";

type CheckboxProps = Omit<ComponentProps<typeof Primitive.Root>, "onCheckedChange"> & {
  label?: ReactNode;
  onCheckedChange: (checked: boolean) => void;
};

/** Give it a `label`, or an `aria-label` where the row around it says what it is for. */
export function Checkbox({ label, onCheckedChange, className, ...props }: CheckboxProps): ReactNode {
  const id = useId();
  return (
    <span className={cn("relative inline-flex items-start gap-2", className)}>
      <Primitive.Root
        id={id}
        className="group my-0.5 grid size-4 shrink-0 place-items-center rounded border border-muted bg-surface text-on-accent not-data-[state=unchecked]:border-accent not-data-[state=unchecked]:bg-accent disabled:opacity-50"
        onCheckedChange={(state) => onCheckedChange(state === true)}
        {...props}
      >
        <Check className="hidden size-3 stroke-3 group-data-[state=checked]:block" />
        <Minus className="hidden size-3 stroke-3 group-data-[state=indeterminate]:block" />
      </Primitive.Root>
      {label && <label htmlFor={props.id ?? id}>{label}</label>}
    </span>
  );
}
