"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { sourceNamePattern } from "@/lib/sources/source";
import { AddressFields, addressIn } from "./address-fields";
import { sourceMessages } from "./messages";
import { sourceHref, sourcePath } from "./source-path";

export function AddSource({ taken }: { taken: string[] }): ReactNode {
  const t = useText(sourceMessages);
  const trigger = (
    <Button variant="primary" icon={<Plus />}>
      {t("add")}
    </Button>
  );
  return (
    <Dialog title={t("add")} trigger={trigger} className="max-w-xl">
      <AddSourceForm taken={taken} />
    </Dialog>
  );
}

function AddSourceForm({ taken }: { taken: string[] }): ReactNode {
  const t = useText(sourceMessages);
  const router = useRouter();
  const [name, setName] = useState("");
  const isInvalid = name !== "" && !sourceNamePattern.test(name);
  const nameError = (taken.includes(name) && t("nameTaken")) || (isInvalid && t("nameInvalid"));

  async function add(fields: FormData): Promise<void> {
    await api("PUT", sourcePath(name), { ...addressIn(fields), description: fields.get("description") });
    router.push(sourceHref(name));
    router.refresh();
  }

  return (
    <DialogForm submitLabel={t("connect")} disabled={Boolean(nameError)} onSubmit={add}>
      <Field label={t("name")} hint={t("nameHint")} error={nameError}>
        <Input
          required
          maxLength={64}
          autoComplete="off"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <AddressFields label={t("address")} />
      <Field label={t("about")} hint={t("aboutHint")}>
        <Input name="description" maxLength={500} autoComplete="off" />
      </Field>
    </DialogForm>
  );
}
