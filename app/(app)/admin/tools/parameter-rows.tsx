"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Input, Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { Switch } from "@/app/_ui/switch";
import { type Parameter, parameterTypes } from "@/lib/tools/http/definition";
import { toolMessages } from "./messages";

type ParameterRowsProps = { parameters: Parameter[]; onChange: (parameters: Parameter[]) => void };

const blank: Parameter = { name: "", type: "text", description: "", required: true };

export function ParameterRows({ parameters, onChange }: ParameterRowsProps): ReactNode {
  const t = useText(toolMessages);
  const labelled = (key: "parameter" | "pattern" | "meaning"): { "aria-label": string; placeholder: string } => ({
    "aria-label": t(`form.${key}`),
    placeholder: t(`form.${key}`),
  });
  return (
    <fieldset className="flex min-w-0 flex-col items-start gap-2">
      <legend className="mb-1.5 font-medium">{t("form.parameters")}</legend>
      {parameters.map((parameter, place) => {
        const change = (fields: Partial<Parameter>): void =>
          onChange(parameters.with(place, { ...parameter, ...fields }));
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a parameter's name changes as it is typed
            key={place}
            className="grid w-full grid-cols-2 items-center gap-2 md:grid-cols-[1fr_7rem_1fr_1.5fr_auto_auto]"
          >
            <Input
              required
              {...labelled("parameter")}
              value={parameter.name}
              onChange={({ target }) => change({ name: target.value })}
            />
            <Select
              aria-label={t("form.type")}
              value={parameter.type}
              onChange={({ target }) => change({ type: target.value as Parameter["type"] })}
            >
              <Options names={parameterTypes} labelOf={(type) => t(`form.types.${type}`)} />
            </Select>
            <Input
              {...labelled("pattern")}
              className="font-mono"
              disabled={parameter.type !== "text"}
              value={parameter.pattern ?? ""}
              onChange={({ target }) => change({ pattern: target.value || undefined })}
            />
            <Input
              {...labelled("meaning")}
              value={parameter.description}
              onChange={({ target }) => change({ description: target.value })}
            />
            <Switch
              label={t("form.required")}
              checked={parameter.required}
              onCheckedChange={(required) => change({ required })}
            />
            <Button
              variant="ghost"
              size="icon"
              className="justify-self-end"
              aria-label={t("form.removeParameter")}
              onClick={() => onChange(parameters.toSpliced(place, 1))}
            >
              <X />
            </Button>
          </div>
        );
      })}
      <Button icon={<Plus />} onClick={() => onChange([...parameters, blank])}>
        {t("form.addParameter")}
      </Button>
    </fieldset>
  );
}
