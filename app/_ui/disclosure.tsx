import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "./cn";

type DisclosureProps = {
  summary: ReactNode;
  badges?: ReactNode;
  /** Left out, it keeps its own state. */
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  children: ReactNode;
};

/** A row that unfolds. What it holds is made only then, so a long list costs little. */
export function Disclosure({ summary, badges, open, onOpenChange, children }: DisclosureProps): ReactNode {
  const [ownOpen, setOwnOpen] = useState(false);
  const isOpen = open ?? ownOpen;
  return (
    <div>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => (onOpenChange ?? setOwnOpen)(!isOpen)}
        className="flex min-h-10 w-full items-center gap-2 rounded-lg px-3 py-2 text-left -outline-offset-2"
      >
        <ChevronRight className={cn("size-3.5 text-muted transition-transform", isOpen && "rotate-90")} />
        <span className={cn("min-w-0 flex-1 font-medium", isOpen ? "wrap-anywhere" : "truncate")}>{summary}</span>
        {badges}
      </button>
      {isOpen && <div className="flex flex-col gap-3 px-3 pb-3">{children}</div>}
    </div>
  );
}
