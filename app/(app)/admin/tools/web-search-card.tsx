"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import { toolMessages } from "./messages";

export function WebSearchCard({ isOn, onChanged }: { isOn: boolean; onChanged: () => Promise<unknown> }): ReactNode {
  const t = useText(toolMessages);
  const [key, setKey] = useState("");
  const turn = useAction(async (on: boolean) => {
    await (on ? api("PUT", "/web-search", { key }) : api("DELETE", "/web-search"));
    setKey("");
    await onChanged();
  });
  const off = isOn && <Button onClick={() => turn.run(false)}>{t("web.off")}</Button>;
  return (
    <Card title={t("web.title")} description={t("web.description")} actions={off}>
      <Form onSubmit={() => turn.run(true)} className="flex flex-wrap items-end gap-2">
        <Field label={t("web.key")} className="w-80">
          <Input
            required
            type="password"
            autoComplete="off"
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
        </Field>
        <Button type="submit" busy={turn.busy}>
          {t(isOn ? "web.replace" : "web.on")}
        </Button>
      </Form>
      <ErrorNotice error={turn.error} className="mt-3" />
    </Card>
  );
}
