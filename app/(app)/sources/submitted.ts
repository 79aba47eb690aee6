import type { SubmitEvent } from "react";

/** A submit handler. React's form actions would clear the fields, and with them an address that needs one fix. */
export function submitted(run: (form: FormData) => unknown): (event: SubmitEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    run(new FormData(event.currentTarget));
  };
}
