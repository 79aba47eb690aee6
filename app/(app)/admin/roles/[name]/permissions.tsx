"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Card } from "@/app/_ui/card";
import { Checkbox } from "@/app/_ui/checkbox";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { Switch } from "@/app/_ui/switch";
import { type Policy, permissions, roleSchema } from "@/lib/access/role";
import { roleMessages } from "../messages";

type PermissionsProps = { policy: Policy; onChange: (changes: Partial<Policy>) => void };

/** How many of the stored unit make one of the unit that is shown. */
const scales = { maxRows: 1, maxBytes: 1e6, timeoutMs: 1000, questionsPerMinute: 1, maxCost: 1 };
type Limit = keyof typeof scales;

export function Permissions({ policy, onChange }: PermissionsProps): ReactNode {
  const t = useText(roleMessages);
  const held = policy.permissions;
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <Field label={t("description")} className="lg:col-span-2">
        <Input
          maxLength={500}
          value={policy.description ?? ""}
          onChange={(event) => onChange({ description: event.target.value || undefined })}
        />
      </Field>
      <Card title={t("permissionsTitle")}>
        <div className="flex flex-col gap-2.5">
          {permissions.map((permission) => (
            <Checkbox
              key={permission}
              label={t(`permissions.${permission}`)}
              checked={held.includes(permission)}
              onCheckedChange={(on) =>
                onChange({ permissions: on ? [...held, permission] : held.filter((other) => other !== permission) })
              }
            />
          ))}
          {held.includes("admin") && <Notice tone="warning">{t("adminWarning")}</Notice>}
        </div>
      </Card>
      <Card title={t("limits")}>
        <div className="grid gap-3 sm:grid-cols-2">
          {(Object.keys(scales) as Limit[]).map((limit) => (
            <LimitField key={limit} limit={limit} policy={policy} onChange={onChange} />
          ))}
        </div>
      </Card>
      <Card title={t("safeguards")} className="lg:col-span-2">
        <div className="flex flex-col gap-2.5">
          {(["confirmSql", "modelReview"] as const).map((step) => (
            <Switch
              key={step}
              label={t(step)}
              checked={policy[step]}
              onCheckedChange={(on) => onChange({ [step]: on })}
            />
          ))}
        </div>
      </Card>
    </div>
  );
}

function LimitField({ limit, policy, onChange }: PermissionsProps & { limit: Limit }): ReactNode {
  const t = useText(roleMessages);
  const scale = scales[limit];
  const value = policy[limit];
  const [text, setText] = useState(value === undefined ? "" : String(value / scale));
  const isOptional = limit === "maxCost";

  function type(typed: string): void {
    setText(typed);
    // An emptied limit is refused, rather than put back to a default that may be looser.
    onChange({ [limit]: typed === "" && isOptional ? undefined : Math.round(Number(typed) * scale) });
  }

  return (
    <Field label={t(limit)} error={!roleSchema.shape[limit].safeParse(value).success && t("outOfRange")}>
      <Input
        type="number"
        step="any"
        placeholder={isOptional ? t("noLimit") : undefined}
        value={text}
        onChange={(event) => type(event.target.value)}
      />
    </Field>
  );
}
