import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle className={cn("motion-safe:animate-spin", className)} />;
}
