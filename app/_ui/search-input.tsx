import type { ComponentProps, ReactNode } from "react";
import { Input } from "./input";

type SearchInputProps = Omit<ComponentProps<"input">, "onChange"> & { label: string; onChange: (text: string) => void };

/** `label` is its accessible name and its placeholder. */
export function SearchInput({ label, onChange, ...props }: SearchInputProps): ReactNode {
  return (
    <Input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      onChange={(event) => onChange(event.target.value)}
      {...props}
    />
  );
}
