"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Select } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import type { Overview } from "@/lib/models/overview";
import { modelMessages } from "./messages";
import { labelOf } from "./presets";

type Props = { overview: Overview; roles: string[]; onChange: () => Promise<unknown> };

export function RoutingForm({ overview: { models, routing }, roles, onChange }: Props): ReactNode {
  const t = useText(modelMessages);
  const common = useText(commonMessages);
  const assigned = new Map(Object.entries(routing.roles));
  const save = useAction(async (form: FormData) => {
    const chosen = roles.map((role) => [role, form.get(`role ${role}`)]).filter(([, model]) => model);
    const dailyTokens = Number(form.get("dailyTokens")) || null;
    await api("PUT", "/models/routing", { ...routing, roles: Object.fromEntries(chosen), dailyTokens });
    await onChange();
    toast.success(common("saved"));
  });

  return (
    <Card title={t("routing.title")} description={t("routing.description")}>
      <Form
        key={JSON.stringify([routing.roles, routing.dailyTokens])}
        className="flex flex-col items-start gap-4"
        onSubmit={(form) => save.run(new FormData(form))}
      >
        <div className="grid w-full gap-4 sm:grid-cols-2">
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
        <ErrorNotice error={save.error} />
        <Button type="submit" busy={save.busy}>
          {common("save")}
        </Button>
      </Form>
    </Card>
  );
}
