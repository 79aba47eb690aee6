import type { ReactNode } from "react";

type OptionsProps<Name extends string> = {
  names: readonly Name[];
  /** Listed even if it is not among the names, so that it shows and is not lost. */
  value?: Name;
  labelOf?: (name: Name) => string;
};

/** The options of a select or a datalist. */
export function Options<Name extends string>({ names, value, labelOf }: OptionsProps<Name>): ReactNode {
  const listed = value && !names.includes(value) ? [value, ...names] : names;
  return listed.map((name) => (
    <option key={name} value={name}>
      {labelOf?.(name) ?? name}
    </option>
  ));
}
