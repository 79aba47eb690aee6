"use client";

import { createContext, type ReactNode, useContext, useId } from "react";
import { cn } from "./cn";

type ControlProps = { id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean };
type FieldProps = { label: ReactNode; hint?: ReactNode; error?: ReactNode; className?: string; children: ReactNode };

const FieldContext = createContext<ControlProps>({});

/** Labels the one Input, Textarea or Select inside it, and ties the hint or the error to it. */
export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": error ? true : undefined }}>
        {children}
      </FieldContext>
      {noteId && (
        <p
          id={noteId}
          role={error ? "alert" : undefined}
          className={cn("text-xs", error ? "text-danger" : "text-muted")}
        >
          {error || hint}
        </p>
      )}
    </div>
  );
}

export function useFieldControl(): ControlProps {
  return useContext(FieldContext);
}
