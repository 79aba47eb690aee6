"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { IconButton } from "./icon-button";
import { commonMessages } from "./messages";
import { toast } from "./toast";

type CopyButtonProps = { text: string; label?: string; className?: string };

export function CopyButton({ text, label, className }: CopyButtonProps): ReactNode {
  const t = useText(commonMessages);
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error(t("copyFailed"));
    }
  }

  return (
    <IconButton label={copied ? t("copied") : (label ?? t("copy"))} onClick={copy} className={className}>
      {copied ? <Check className="size-3.5 text-success" /> : <Copy className="size-3.5" />}
    </IconButton>
  );
}
