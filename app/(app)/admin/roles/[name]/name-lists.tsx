"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Card } from "@/app/_ui/card";
import { Checkbox } from "@/app/_ui/checkbox";
import { Switch } from "@/app/_ui/switch";
import type { Policy } from "@/lib/access/role";
import { roleMessages } from "../messages";
import type { Grantables } from "./grantables";

type NameListsProps = { policy: Policy; grantables: Grantables; onChange: (changes: Partial<Policy>) => void };
type NameListProps = { title: string; known: string[]; granted: string[]; onChange: (granted: string[]) => void };

export function NameLists({ policy, grantables, onChange }: NameListsProps): ReactNode {
  const t = useText(roleMessages);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-3">
      {(["skills", "collections", "tools"] as const).map((list) => (
        <NameList
          key={list}
          title={t(`lists.${list}`)}
          known={grantables[list]}
          granted={policy[list]}
          onChange={(granted) => onChange({ [list]: granted })}
        />
      ))}
    </div>
  );
}

function NameList({ title, known, granted, onChange }: NameListProps): ReactNode {
  const t = useText(roleMessages);
  const all = granted.includes("*");
  const names = [...new Set([...known, ...granted])].filter((name) => name !== "*");
  const toggle = (name: string, on: boolean): void =>
    onChange(on ? [...granted, name] : granted.filter((other) => other !== name));
  return (
    <Card title={title} role="group" aria-label={title}>
      <Switch label={t("lists.all")} checked={all} onCheckedChange={(on) => toggle("*", on)} />
      <div className="mt-3 flex flex-col gap-2 border-t pt-3">
        {names.length === 0 && <p className="text-muted">{t("lists.none")}</p>}
        {names.map((name) => (
          <div key={name} className="wrap-anywhere flex gap-2">
            <Checkbox
              label={name}
              disabled={all}
              checked={all || granted.includes(name)}
              onCheckedChange={(on) => toggle(name, on)}
            />
            {!known.includes(name) && <Badge tone="warning">{t("lists.gone")}</Badge>}
          </div>
        ))}
      </div>
    </Card>
  );
}
