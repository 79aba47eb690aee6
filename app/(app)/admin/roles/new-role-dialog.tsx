"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Select } from "@/app/_ui/input";
import { roleMessages } from "./messages";

/** Opens the editor on a draft. Nothing is stored until that is saved. */
export function NewRoleDialog({ roles }: { roles: string[] }): ReactNode {
  const t = useText(roleMessages);
  const router = useRouter();
  const [name, setName] = useState("");
  const [from, setFrom] = useState("");
  const isTaken = roles.includes(name);
  const trigger = (
    <Button variant="primary">
      <Plus />
      {t("create")}
    </Button>
  );
  return (
    <Dialog title={t("create")} trigger={trigger}>
      <Form onSubmit={() => router.push(`/admin/roles/${encodeURIComponent(name)}?${new URLSearchParams({ from })}`)}>
        <Field label={t("name")} hint={t("nameHint")} error={isTaken && t("taken")}>
          <Input
            required
            maxLength={64}
            pattern="[\p{L}\p{N}][\p{L}\p{N}_\-]*"
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Field label={t("startFrom")} className="mt-4">
          <Select value={from} onChange={(event) => setFrom(event.target.value)}>
            <option value="">{t("blank")}</option>
            {roles
              .filter((role) => role !== "admin")
              .map((role) => (
                <option key={role}>{role}</option>
              ))}
          </Select>
        </Field>
        <DialogFooter>
          <Button type="submit" variant="primary" disabled={isTaken}>
            {t("continue")}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
