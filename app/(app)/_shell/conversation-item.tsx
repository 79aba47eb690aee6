"use client";

import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { commonMessages } from "@/app/_ui/messages";
import type { ConversationSummary } from "@/lib/conversations/run";
import { shellMessages } from "./messages";
import { refreshConversations } from "./refresh-conversations";
import { SidebarLink } from "./sidebar-link";

type ConversationItemProps = { conversation: ConversationSummary; onNavigate?: () => void };

export function ConversationItem({ conversation, onNavigate }: ConversationItemProps): ReactNode {
  const t = useText(shellMessages);
  const common = useText(commonMessages);
  const router = useRouter();
  const pathname = usePathname();
  const current = useSearchParams().get("c") === conversation.id && pathname === "/";
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const title = conversation.title ?? t("conversations.withheld");
  const close = (): void => setDialog(undefined);

  async function remove(): Promise<void> {
    await api("DELETE", `/conversations/${conversation.id}`);
    if (current) router.replace("/");
    await refreshConversations();
  }

  const options = (
    <Button
      variant="ghost"
      size="icon"
      aria-label={t("conversations.options", { title })}
      className="absolute right-0 -outline-offset-2 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100 pointer-fine:opacity-0"
    >
      <Ellipsis />
    </Button>
  );

  return (
    <li className="group relative flex items-center">
      <SidebarLink
        href={`/?c=${conversation.id}`}
        current={current}
        onClick={onNavigate}
        className={cn("w-full pr-7", conversation.title === null && "italic")}
      >
        <span className="truncate">{title}</span>
      </SidebarLink>
      <Menu trigger={options} align="start">
        <MenuItem disabled={conversation.title === null} onSelect={() => setDialog("rename")}>
          <Pencil />
          {t("conversations.rename")}
        </MenuItem>
        <MenuItem danger onSelect={() => setDialog("delete")}>
          <Trash2 />
          {common("delete")}
        </MenuItem>
      </Menu>
      <Dialog title={t("conversations.renameTitle")} open={dialog === "rename"} onOpenChange={close}>
        <RenameForm id={conversation.id} title={title} onDone={close} />
      </Dialog>
      <ConfirmDialog
        title={t("conversations.deleteTitle")}
        description={t("conversations.deleteBody", { title })}
        open={dialog === "delete"}
        onOpenChange={close}
        onConfirm={remove}
      />
    </li>
  );
}

function RenameForm({ id, title, onDone }: { id: string; title: string; onDone: () => void }): ReactNode {
  const t = useText(shellMessages);
  const [draft, setDraft] = useState(title);

  async function rename(): Promise<void> {
    await api("PATCH", `/conversations/${id}`, { title: draft });
    await refreshConversations();
    onDone();
  }

  return (
    <DialogForm onSubmit={rename}>
      <Field label={t("conversations.title")}>
        <Input value={draft} required maxLength={200} onChange={(event) => setDraft(event.target.value)} />
      </Field>
    </DialogForm>
  );
}
