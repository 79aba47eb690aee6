import { signIn } from "next-auth/react";
import { useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { entryMessages } from "./messages";
import { refusalText } from "./refusal-text";

type SignInForm = {
  submit: (form: HTMLFormElement) => Promise<void>;
  busy: boolean;
  /** Why the last attempt was refused, in the reader's language. */
  problem?: string;
};

/** Sends a form's fields to one of next-auth's providers, and goes on to `destination` if they are accepted. */
export function useSignIn(provider: "password" | "link", destination: string): SignInForm {
  const t = useText(entryMessages);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  async function submit(form: HTMLFormElement): Promise<void> {
    const fields = Object.fromEntries(new FormData(form));
    setBusy(true);
    setRefusal(undefined);
    const reply = await signIn(provider, { ...fields, redirect: false, redirectTo: "/" }).catch(() => undefined);
    if (reply?.ok && !reply.error) return location.replace(destination);
    setRefusal(reply?.code ?? "failed");
    setBusy(false);
  }

  return { submit, busy, problem: refusal && refusalText(t, refusal) };
}
