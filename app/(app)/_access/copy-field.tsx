"use client";

import type { ReactNode } from "react";
import { CopyButton } from "@/app/_ui/copy-button";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";

export function CopyField({ label, hint, value }: { label: string; hint?: string; value: string }): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <div className="flex items-center gap-1">
        <Input readOnly value={value} onFocus={(event) => event.target.select()} className="bg-panel font-mono" />
        <CopyButton text={value} />
      </div>
    </Field>
  );
}
