"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { Options } from "@/app/_ui/options";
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
  const roleNamed = (name?: string): RoleChoice | undefined => roles.find((choice) => choice.name === name);
  const [email, setEmail] = useState(user?.email ?? "");
  // No role is chosen for a new user: the first in the list is the admin's.
  const [role, setRole] = useState(roleNamed(user?.role));
  const [rows, setRows] = useState(withRowsFor(role?.needs ?? [], rowsOf(user?.attributes ?? {})));
  const attributes = attributesFrom(rows);
  const lacking = role?.needs.filter((name) => !Object.hasOwn(attributes, name)) ?? [];
  const save = (): Promise<void> => onSave({ email, role: role?.name ?? "", attributes });

  function chooseRole(name: string): void {
    setRole(roleNamed(name));
    const filled = rows.filter((row) => Object.hasOwn(attributes, row.name));
    setRows(withRowsFor(roleNamed(name)?.needs ?? [], filled));
  }

  return (
    <DialogForm submitLabel={user ? undefined : t("createLink")} onSubmit={save}>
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
          <Options names={roles.map(({ name }) => name)} />
        </Select>
      </Field>
      <fieldset className="min-w-0">
        <legend className="font-medium">{t("attributes")}</legend>
        <p className="mb-2 text-muted text-xs">{t("attributesLead")}</p>
        <AttributesEditor rows={rows} onChange={setRows} />
      </fieldset>
      {lacking.length > 0 && <Notice tone="warning">{t("lacks", { names: lacking.join(", ") })}</Notice>}
    </DialogForm>
  );
}
