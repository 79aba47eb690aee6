"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { roleMessages } from "./messages";

/** Opens the editor on a draft. Nothing is stored until that is saved. */
export function NewRoleDialog({ roles }: { roles: string[] }): ReactNode {
  const t = useText(roleMessages);
  const router = useRouter();
  const [name, setName] = useState("");
  const [from, setFrom] = useState("");
  const isTaken = roles.includes(name);

  function openEditor(): void {
    // Even an empty `from` tells the page that the role is new.
    router.push(`/admin/roles/${encodeURIComponent(name)}?${new URLSearchParams({ from })}`);
  }

  const trigger = (
    <Button variant="primary" icon={<Plus />}>
      {t("create")}
    </Button>
  );
  return (
    <Dialog title={t("create")} trigger={trigger}>
      <DialogForm submitLabel={t("continue")} disabled={isTaken} onSubmit={openEditor}>
        <Field label={t("name")} hint={t("nameHint")} error={isTaken && t("taken")}>
          <Input
            required
            maxLength={64}
            pattern="[\p{L}\p{N}][\p{L}\p{N}_\-]*"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field label={t("startFrom")}>
          <Select value={from} onChange={(event) => setFrom(event.target.value)}>
            <option value="">{t("blank")}</option>
            <Options names={roles.filter((role) => role !== "admin")} />
          </Select>
        </Field>
      </DialogForm>
    </Dialog>
  );
}
