"use client";

import { KeyRound } from "lucide-react";
import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Button, type ButtonProps } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";

export function SsoButton({ destination, children, ...props }: ButtonProps & { destination: string }): ReactNode {
  const leave = useAction(() => signIn("sso", { redirectTo: destination }));
  return (
    <>
      <Button {...props} busy={leave.busy} onClick={() => leave.run()}>
        <KeyRound />
        {children}
      </Button>
      <ErrorNotice error={leave.error} />
    </>
  );
}
