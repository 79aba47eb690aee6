"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Card } from "@/app/_ui/card";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { SaveForm } from "@/app/_ui/save-form";
import type { Overview } from "@/lib/models/overview";
import { modelMessages } from "./messages";
import { labelOf } from "./presets";

type Props = { overview: Overview; roles: string[]; onChange: () => Promise<unknown> };

export function RoutingForm({ overview: { models, routing }, roles, onChange }: Props): ReactNode {
  const t = useText(modelMessages);
  const assigned = new Map(Object.entries(routing.roles));

  async function save(fields: FormData): Promise<void> {
    const chosen = roles.map((role) => [role, fields.get(`role ${role}`)]).filter(([, model]) => model);
    const dailyTokens = Number(fields.get("dailyTokens")) || null;
    await api("PUT", "/models/routing", { ...routing, roles: Object.fromEntries(chosen), dailyTokens });
    await onChange();
  }

  return (
    <Card title={t("routing.title")} description={t("routing.description")}>
      <SaveForm key={JSON.stringify([routing.roles, routing.dailyTokens])} onSave={save}>
        <div className="grid gap-4 sm:grid-cols-2">
          {roles.map((role) => (
            <Field key={role} label={t("routing.role", { role })}>
              <Select name={`role ${role}`} defaultValue={assigned.get(role) ?? ""}>
                <option value="">{t("routing.default")}</option>
                {models.map((model) => (
                  <option key={model.name} value={model.name}>
                    {labelOf(model)}
                  </option>
                ))}
              </Select>
            </Field>
          ))}
          <Field label={t("routing.budget")} hint={t("routing.budgetHint")} className="sm:col-start-1">
            <Input
              name="dailyTokens"
              type="number"
              min={1}
              placeholder={t("routing.noLimit")}
              defaultValue={routing.dailyTokens ?? ""}
            />
          </Field>
        </div>
      </SaveForm>
    </Card>
  );
}
