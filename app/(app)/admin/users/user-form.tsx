"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Select } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import { attributesFrom, rowsOf, withRowsFor } from "@/app/(app)/_access/attribute-rows";
import { AttributesEditor } from "@/app/(app)/_access/attributes-editor";
import type { ListedUser } from "@/lib/access/list-users";
import type { User } from "@/lib/access/users";
import { userMessages } from "./messages";

/** `needs`: the attributes that the role's row filters read. */
export type RoleChoice = { name: string; description?: string; needs: string[] };
export type UserValues = Pick<User, "email" | "role" | "attributes">;

type UserFormProps = { user?: ListedUser; roles: RoleChoice[]; onSave: (values: UserValues) => Promise<void> };

export function UserForm({ user, roles, onSave }: UserFormProps): ReactNode {
  const t = useText(userMessages);
  const common = useText(commonMessages);
  const roleNamed = (name?: string): RoleChoice | undefined => roles.find((choice) => choice.name === name);
  const [email, setEmail] = useState(user?.email ?? "");
  // No role is chosen for a new user: the first in the list is the admin's.
  const [role, setRole] = useState(roleNamed(user?.role));
  const [rows, setRows] = useState(withRowsFor(role?.needs ?? [], rowsOf(user?.attributes ?? {})));
  const attributes = attributesFrom(rows);
  const lacking = role?.needs.filter((name) => !Object.hasOwn(attributes, name)) ?? [];
  const save = useAction(() => onSave({ email, role: role?.name ?? "", attributes }));

  function chooseRole(name: string): void {
    setRole(roleNamed(name));
    const filled = rows.filter((row) => Object.hasOwn(attributes, row.name));
    setRows(withRowsFor(roleNamed(name)?.needs ?? [], filled));
  }

  return (
    <Form onSubmit={() => save.run()}>
      <div className="flex flex-col gap-4">
        {user?.usesSso && <Notice>{t("fromProvider")}</Notice>}
        {!user && (
          <Field label={t("email")}>
            <Input
              type="email"
              required
              autoComplete="off"
              value={email}
              onChange={({ target }) => setEmail(target.value)}
            />
          </Field>
        )}
        <Field label={t("role")} hint={role?.description}>
          <Select required value={role?.name ?? ""} onChange={(event) => chooseRole(event.target.value)}>
            {!role && <option value="">{t("chooseRole")}</option>}
            {roles.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
        <fieldset className="min-w-0">
          <legend className="font-medium">{t("attributes")}</legend>
          <p className="mb-2 text-muted text-xs">{t("attributesLead")}</p>
          <AttributesEditor rows={rows} onChange={setRows} />
        </fieldset>
        {lacking.length > 0 && <Notice tone="warning">{t("lacks", { names: lacking.join(", ") })}</Notice>}
        <ErrorNotice error={save.error} />
      </div>
      <DialogFooter>
        <Button type="submit" variant="primary" busy={save.busy}>
          {user ? common("save") : t("createLink")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
