import type { ReactNode } from "react";

/** A select's options. A value that is not among the names is listed too, so that it shows and is not lost. */
export function Options({ names, value }: { names: string[]; value?: string }): ReactNode {
  return (value && !names.includes(value) ? [value, ...names] : names).map((name) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
}
