"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import { sourceNamePattern } from "@/lib/sources/source";
import { AddressFields, addressIn } from "./address-fields";
import { sourceMessages } from "./messages";
import { sourceHref, sourcePath } from "./source-path";

export function AddSource({ taken }: { taken: string[] }): ReactNode {
  const t = useText(sourceMessages);
  const trigger = (
    <Button variant="primary">
      <Plus />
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
  const add = useAction(async (element: HTMLFormElement) => {
    const form = new FormData(element);
    await api("PUT", sourcePath(name), { ...addressIn(form), description: form.get("description") });
    router.push(sourceHref(name));
    router.refresh();
  });
  const isInvalid = name !== "" && !sourceNamePattern.test(name);
  const nameError = (taken.includes(name) && t("nameTaken")) || (isInvalid && t("nameInvalid"));

  return (
    <Form onSubmit={add.run}>
      <div className="flex flex-col gap-4">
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
        <ErrorNotice error={add.error} />
      </div>
      <DialogFooter>
        <Button type="submit" variant="primary" busy={add.busy} disabled={Boolean(nameError)}>
          {t("connect")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
