"use client";

import { Check } from "lucide-react";
import { DropdownMenu as Primitive } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";

export const floatingPanel = "z-50 rounded-lg border bg-surface shadow-float outline-none";

const item =
  "flex min-h-7.5 cursor-default select-none items-center gap-2 rounded-md px-2 py-1 outline-none data-highlighted:bg-subtle data-disabled:opacity-50";

type MenuProps = ComponentProps<typeof Primitive.Content> & { trigger: ReactElement };

export function Menu({ trigger, className, ...props }: MenuProps): ReactNode {
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            floatingPanel,
            "max-h-(--radix-dropdown-menu-content-available-height) min-w-44 max-w-80 overflow-y-auto p-1",
            className,
          )}
          {...props}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}

type MenuItemProps = ComponentProps<typeof Primitive.Item> & { danger?: boolean };

export function MenuItem({ danger, className, ...props }: MenuItemProps): ReactNode {
  return <Primitive.Item className={cn(item, danger ? "text-danger" : "[&_svg]:text-muted", className)} {...props} />;
}

export function MenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 border-t" />;
}

type MenuChoicesProps<Value extends string> = {
  label: string;
  value: Value;
  options: { value: Value; label: ReactNode; hint?: ReactNode }[];
  onChange: (value: Value) => void;
};

/** A titled group of items, of which one is ticked. */
export function MenuChoices<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoicesProps<Value>): ReactNode {
  return (
    <Primitive.RadioGroup value={value} aria-label={label}>
      <Primitive.Label className="px-2 py-1 text-muted text-xs">{label}</Primitive.Label>
      {options.map((option) => (
        <Primitive.RadioItem
          key={option.value}
          value={option.value}
          onSelect={() => onChange(option.value)}
          className={item}
        >
          <span className="wrap-anywhere flex-1">
            {option.label}
            {option.hint && <span className="block text-muted text-xs">{option.hint}</span>}
          </span>
          <Check className={cn("text-accent-ink", option.value !== value && "invisible")} />
        </Primitive.RadioItem>
      ))}
    </Primitive.RadioGroup>
  );
}
