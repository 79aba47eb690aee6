import { cva, type VariantProps } from "class-variance-authority";
import { Slot } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { Spinner } from "./spinner";

const styles = cva(
  "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium disabled:opacity-50",
  {
    variants: {
      variant: {
        primary: "bg-accent text-on-accent shadow-card not-disabled:hover:brightness-95",
        secondary: "border bg-surface text-ink shadow-card not-disabled:hover:bg-subtle",
        ghost: "text-muted not-disabled:hover:bg-subtle not-disabled:hover:text-ink aria-expanded:bg-subtle",
        danger: "border border-danger/30 bg-danger-soft text-danger not-disabled:hover:border-danger",
      },
      size: { md: "h-8 px-3 text-sm", sm: "h-7 px-2 text-xs [&_svg]:size-3.5", icon: "size-7" },
    },
    defaultVariants: { variant: "secondary", size: "md" },
  },
);

export type ButtonProps = ComponentProps<"button"> &
  VariantProps<typeof styles> & {
    /** Styles the one child, such as a link, instead of drawing a button. */
    asChild?: boolean;
    /** Stands before the label. */
    icon?: ReactNode;
    /** Shows a spinner in the icon's place, and takes no clicks. */
    busy?: boolean;
  };

export function Button({ variant, size, asChild, icon, busy, className, children, ...props }: ButtonProps): ReactNode {
  const classes = cn(styles({ variant, size }), className);
  if (asChild) {
    return (
      <Slot.Root className={classes} {...props}>
        {children}
      </Slot.Root>
    );
  }
  return (
    <button type="button" className={classes} {...props} disabled={busy || props.disabled}>
      {busy ? <Spinner /> : icon}
      {children}
    </button>
  );
}
