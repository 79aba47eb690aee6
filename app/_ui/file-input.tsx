import type { ChangeEvent, ComponentProps, ReactNode } from "react";

type FileInputProps = ComponentProps<"input"> & { extensions?: readonly string[]; onPick: (files: File[]) => void };

/** A hidden picker, opened with `click()` on its ref. */
export function FileInput({ extensions, onPick, ...props }: FileInputProps): ReactNode {
  const accept = extensions?.map((extension) => `.${extension}`).join();

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])];
    // Otherwise picking the same file again would be no change.
    target.value = "";
    if (files.length > 0) onPick(files);
  }

  return <input type="file" hidden accept={accept} onChange={pick} {...props} />;
}
