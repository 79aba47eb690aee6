"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { Button } from "@/app/_ui/button";
import { Form } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import { useSignIn } from "./use-sign-in";

type EntryFormProps = { provider: "password" | "link"; destination: string; submitLabel: string; children: ReactNode };

export function EntryForm({ provider, destination, submitLabel, children }: EntryFormProps): ReactNode {
  const { submit, busy, problem } = useSignIn(provider, destination);
  // Until the scripts run, the browser would send the form by itself, to a page that cannot take it.
  const ready = useSyncExternalStore(
    () => () => {},
    () => true,
    () => false,
  );
  return (
    <Form onSubmit={submit} className="flex flex-col gap-4">
      {children}
      {problem && <Notice tone="danger" title={problem} />}
      <Button type="submit" variant="primary" className="h-9" busy={busy} disabled={!ready}>
        {submitLabel}
      </Button>
    </Form>
  );
}
