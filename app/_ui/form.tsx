"use client";

import type { ComponentProps, ReactNode } from "react";

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: (form: HTMLFormElement) => unknown };

/** A form that a script sends. Should the browser send it first, its fields at least stay out of the address. */
export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  return (
    <form
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events up through its portal, to any form that it was opened from.
        event.stopPropagation();
        onSubmit(event.currentTarget);
      }}
      {...props}
    />
  );
}
