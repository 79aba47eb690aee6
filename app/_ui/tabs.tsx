"use client";

import { Tabs as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export function Tabs(props: ComponentProps<typeof Primitive.Root>): ReactNode {
  return <Primitive.Root {...props} />;
}

export function TabList({ className, ...props }: ComponentProps<typeof Primitive.List>): ReactNode {
  return <Primitive.List className={cn("flex gap-4 overflow-x-auto border-b", className)} {...props} />;
}

export function Tab({ className, ...props }: ComponentProps<typeof Primitive.Trigger>): ReactNode {
  return (
    <Primitive.Trigger
      className={cn(
        "inline-flex h-9 shrink-0 items-center gap-1.5 border-transparent border-y-2 font-medium text-muted -outline-offset-2 hover:text-ink disabled:opacity-50 data-[state=active]:border-b-accent data-[state=active]:text-ink",
        className,
      )}
      {...props}
    />
  );
}

export function TabPanel({ className, ...props }: ComponentProps<typeof Primitive.Content>): ReactNode {
  return <Primitive.Content className={cn("pt-4 -outline-offset-2", className)} {...props} />;
}
