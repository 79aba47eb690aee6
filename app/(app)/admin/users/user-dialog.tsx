"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { CopyField } from "@/app/(app)/_access/copy-field";
import { TokenManager } from "@/app/(app)/_access/token-manager";
import type { IssuedLink } from "@/lib/access/links";
import type { ListedUser } from "@/lib/access/list-users";
import { userMessages } from "./messages";
import { type RoleChoice, UserForm, type UserValues } from "./user-form";

type Confirmed = "reset" | "newLink" | "unlink" | "disable" | "enable";
export type UserTask = "edit" | "tokens" | Confirmed;
export type Task = { kind: "invite" } | { kind: UserTask; user: ListedUser };

type UserDialogProps = { task: Task; roles: RoleChoice[]; onChanged: () => Promise<unknown>; onClose: () => void };

/** One dialog for all that can be done to a user, so that a link appears where it was asked for. */
export function UserDialog({ task, roles, onChanged, onClose }: UserDialogProps): ReactNode {
  const t = useText(userMessages);
  const [link, setLink] = useState<{ email: string; url: string }>();

  async function showLink(email: string): Promise<void> {
    setLink({ email, url: (await api<IssuedLink>("POST", `${pathOf(email)}/link`)).url });
    // Not awaited: an admin who resets their own password is signed out, and must still see the link.
    void onChanged();
  }

  async function invite(values: UserValues): Promise<void> {
    await api("POST", "/users", values);
    await showLink(values.email);
  }

  async function closeAfter(change: Promise<unknown>): Promise<void> {
    await change;
    await onChanged();
    onClose();
  }

  function confirm(kind: Confirmed, email: string): Promise<void> {
    if (kind === "reset" || kind === "newLink") return showLink(email);
    if (kind === "unlink") return closeAfter(api("DELETE", `${pathOf(email)}/sso`));
    return closeAfter(api("PATCH", pathOf(email), { disabled: kind === "disable" }));
  }

  function description(): string | undefined {
    if (link) return undefined;
    if (task.kind === "invite") return t("inviteLead");
    const { email } = task.user;
    return task.kind === "tokens" || task.kind === "edit" ? email : t(`${task.kind}Body`, { email });
  }

  function body(): ReactNode {
    if (link) return <LinkView {...link} onDone={onClose} />;
    if (task.kind === "invite") return <UserForm roles={roles} onSave={invite} />;
    const { kind, user } = task;
    const path = pathOf(user.email);
    if (kind === "tokens") return <TokenManager path={`${path}/tokens`} lifetimes={[1, 7, 30, 90, 365, 0]} />;
    if (kind === "edit") {
      const save = ({ role, attributes }: UserValues): Promise<void> =>
        closeAfter(api("PATCH", path, { role, attributes }));
      return <UserForm user={user} roles={roles} onSave={save} />;
    }
    const variant = kind === "enable" || kind === "newLink" ? "primary" : "danger";
    return <DialogForm variant={variant} submitLabel={t(kind)} onSubmit={() => confirm(kind, user.email)} />;
  }

  const title = t(task.kind === "invite" ? "inviteTitle" : task.kind);
  return (
    <Dialog open onOpenChange={onClose} title={title} description={description()} className="max-w-lg">
      {body()}
    </Dialog>
  );
}

function LinkView({ email, url, onDone }: { email: string; url: string; onDone: () => void }): ReactNode {
  const t = useText(userMessages);
  return (
    <div className="flex flex-col gap-5">
      <CopyField label={t("link")} hint={t("linkHint", { email })} value={url} />
      <Button variant="primary" className="self-end" autoFocus onClick={onDone}>
        {t("done")}
      </Button>
    </div>
  );
}

function pathOf(email: string): string {
  return `/users/${encodeURIComponent(email)}`;
}
