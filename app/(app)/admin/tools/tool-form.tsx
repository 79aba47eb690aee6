"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input, Select, Textarea } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { Switch } from "@/app/_ui/switch";
import { type HttpDefinition, methods, secretsNamedIn } from "@/lib/tools/http/definition";
import { toolMessages } from "./messages";
import { ParameterRows } from "./parameter-rows";

export type EditedTool = HttpDefinition & { name: string };

export const newTool: EditedTool = {
  name: "",
  description: "",
  method: "GET",
  url: "",
  parameters: [],
  headers: {},
  changes: false,
  outside: false,
};

type ToolFormProps = { tool: EditedTool; takenNames: string[]; onSaved: () => Promise<unknown> };

export function ToolForm({ tool: stored, takenNames, onSaved }: ToolFormProps): ReactNode {
  const t = useText(toolMessages);
  const [tool, setTool] = useState(stored);
  const [headerLines, setHeaderLines] = useState(linesOf(stored.headers));
  const [secrets, setSecrets] = useState<Record<string, string>>({});
  const headers = headersIn(headerLines);
  const isTaken = !stored.name && takenNames.includes(tool.name);
  const change = (fields: Partial<EditedTool>): void => setTool({ ...tool, ...fields });

  async function save(): Promise<void> {
    const { description, method, url, parameters, changes, outside } = tool;
    const given = Object.fromEntries(Object.entries(secrets).filter(([, value]) => value));
    const definition = { description, method, url, parameters, changes, outside, headers };
    await api("PUT", `/tools/${tool.name}`, { ...definition, secrets: given });
    await onSaved();
  }

  return (
    <DialogForm disabled={isTaken} onSubmit={save}>
      {!stored.name && (
        <Field label={t("form.name")} hint={t("form.nameHint")} error={isTaken && t("form.taken")}>
          <Input
            required
            maxLength={64}
            pattern="[a-z][a-z0-9_]*"
            value={tool.name}
            onChange={(event) => change({ name: event.target.value })}
          />
        </Field>
      )}
      <Field label={t("form.description")} hint={t("form.descriptionHint")}>
        <Textarea
          required
          rows={2}
          value={tool.description}
          onChange={(event) => change({ description: event.target.value })}
        />
      </Field>
      <div className="grid gap-3 sm:grid-cols-[7rem_1fr]">
        <Field label={t("form.method")}>
          <Select
            value={tool.method}
            onChange={({ target }) =>
              change({ method: target.value as EditedTool["method"], changes: target.value !== "GET" })
            }
          >
            <Options names={methods} />
          </Select>
        </Field>
        <Field label={t("form.url")} hint={t("form.urlHint")}>
          <Input
            required
            placeholder="https://stock.example.com/items/{sku}"
            value={tool.url}
            onChange={(event) => change({ url: event.target.value })}
          />
        </Field>
      </div>
      <ParameterRows parameters={tool.parameters} onChange={(parameters) => change({ parameters })} />
      <Field label={t("form.headers")} hint={t("form.headersHint", { secret: "{secret.NAME}", user: "{user.email}" })}>
        <Textarea
          rows={2}
          className="font-mono"
          placeholder="Authorization: Bearer {secret.KEY}"
          value={headerLines}
          onChange={(event) => setHeaderLines(event.target.value)}
        />
      </Field>
      {secretsNamedIn({ headers }).map((name) => (
        <Field
          key={name}
          label={t("form.secret", { name })}
          hint={secretsNamedIn(stored).includes(name) && t("form.secretKept")}
        >
          <Input
            type="password"
            autoComplete="off"
            value={secrets[name] ?? ""}
            onChange={(event) => setSecrets({ ...secrets, [name]: event.target.value })}
          />
        </Field>
      ))}
      <Switch label={t("form.changes")} checked={tool.changes} onCheckedChange={(changes) => change({ changes })} />
      <Switch label={t("form.outside")} checked={tool.outside} onCheckedChange={(outside) => change({ outside })} />
    </DialogForm>
  );
}

function linesOf(headers: Record<string, string>): string {
  return Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");
}

/** A line with no colon becomes a header with an impossible name, which the server then names in its refusal. */
function headersIn(lines: string): Record<string, string> {
  const pairs = lines
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => /^\s*([^:]*?)\s*:\s*(.*?)\s*$/.exec(line)?.slice(1) ?? [`${line} `, ""]);
  return Object.fromEntries(pairs);
}
