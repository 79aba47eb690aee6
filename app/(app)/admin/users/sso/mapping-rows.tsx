"use client";

import { ArrowRight, ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { IconButton } from "@/app/_ui/icon-button";
import { Input, Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { ssoMessages } from "./messages";

export type Pair = { from: string; to: string };

type MappingRowsProps = {
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
  labels: { from: string; to: string; add: string };
  /** Given for a mapping to roles, whose order counts and which cannot be empty. */
  roles?: string[];
};

export function MappingRows({ pairs, onChange, labels, roles }: MappingRowsProps): ReactNode {
  const t = useText(ssoMessages);

  function row(pair: Pair, index: number): ReactNode {
    const control = (side: keyof Pair): object => ({
      "aria-label": t("numbered", { what: labels[side], number: index + 1 }),
      required: true,
      className: "flex-1",
      value: pair[side],
      onChange: ({ target }: { target: { value: string } }) =>
        onChange(pairs.with(index, { ...pair, [side]: target.value })),
    });
    const others = pairs.toSpliced(index, 1);
    return (
      <div key={index} className="flex w-full items-center gap-1.5">
        <Input {...control("from")} placeholder={labels.from} />
        <ArrowRight className="text-muted" />
        {roles ? (
          <Select {...control("to")}>
            {!pair.to && <option value="">{t("chooseRole")}</option>}
            <Options names={roles} />
          </Select>
        ) : (
          <Input {...control("to")} placeholder={labels.to} pattern="[A-Za-z_]\w*" />
        )}
        {roles && (
          <IconButton
            label={t("moveUp")}
            disabled={index === 0}
            onClick={() => onChange(others.toSpliced(index - 1, 0, pair))}
          >
            <ArrowUp />
          </IconButton>
        )}
        <IconButton label={t("removeRow")} disabled={roles && others.length === 0} onClick={() => onChange(others)}>
          <X />
        </IconButton>
      </div>
    );
  }

  return (
    <div className="flex flex-col items-start gap-2">
      {pairs.map(row)}
      <Button size="sm" onClick={() => onChange([...pairs, { from: "", to: "" }])}>
        <Plus />
        {labels.add}
      </Button>
    </div>
  );
}
