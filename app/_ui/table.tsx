import type { ComponentProps, ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "./cn";
import { commonMessages } from "./messages";

/** A framed table that scrolls sideways on a narrow screen. Its children are a `TableHead` and a `tbody`. */
export function Table({ label, className, ...props }: ComponentProps<"table"> & { label: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable from the keyboard
    <section tabIndex={0} aria-label={label} className="relative overflow-x-auto rounded-lg border bg-surface">
      <table className={cn("w-full text-left [&_tbody_tr:hover]:bg-panel", className)} {...props} />
    </section>
  );
}

type Heading = string | { label: string; className: string };

type TableHeadProps = {
  columns: Heading[];
  /** Adds a last column for each row's buttons, whose heading only a screen reader gets. */
  withActions?: boolean;
  className?: string;
};

export function TableHead({ columns, withActions, className }: TableHeadProps): ReactNode {
  const t = useText(commonMessages);
  const headings = columns.map((column) => (typeof column === "string" ? { label: column, className: "" } : column));
  return (
    <thead className={className}>
      <tr>
        {headings.map((heading) => (
          <Th key={heading.label} className={heading.className}>
            {heading.label}
          </Th>
        ))}
        {withActions && (
          <Th className="w-0">
            <span className="sr-only">{t("actions")}</span>
          </Th>
        )}
      </tr>
    </thead>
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
