"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { Dialect } from "@/lib/sources/catalog";
import { cn } from "./cn";

/** Lines and columns count from 1. Without a column the whole line is marked. */
export type CodeProblem = { message: string; line?: number; column?: number; severity?: "error" | "warning" };

export type CodeEditorProps = {
  /** The accessible name. */
  label: string;
  language: "sql" | "markdown" | "yaml";
  value: string;
  onChange?: (value: string) => void;
  /** Called on Ctrl+Enter or Cmd+Enter. */
  onSubmit?: () => void;
  dialect?: Dialect;
  /** Columns by table, for completing SQL: `{"public.orders": ["id", "total"]}`. */
  schema?: Record<string, string[]>;
  /** Names to complete in Markdown and YAML. */
  words?: string[];
  problems?: CodeProblem[];
  /** Each new object with a line takes the cursor there. */
  reveal?: { line?: number };
  placeholder?: string;
  lineNumbers?: boolean;
  readOnly?: boolean;
  autoFocus?: boolean;
  /** For the frame, which grows with the text unless this gives it a height, such as `h-96` or `max-h-96`. */
  className?: string;
};

const CodeMirrorEditor = dynamic(() => import("./code-mirror-editor"), { ssr: false });

/** CodeMirror, fetched when first shown. Tab moves the focus on, so the keyboard is never trapped. */
export function CodeEditor({ className, ...props }: CodeEditorProps): ReactNode {
  return (
    <div
      className={cn(
        "flex min-h-9 min-w-0 flex-col overflow-hidden rounded-md border border-line-strong bg-surface outline-accent-ink -outline-offset-1 focus-within:outline-2",
        className,
      )}
    >
      <CodeMirrorEditor {...props} />
    </div>
  );
}
