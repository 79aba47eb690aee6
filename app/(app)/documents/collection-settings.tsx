"use client";

import { useRouter } from "next/navigation";
import { type ReactElement, type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input, Select, Textarea } from "@/app/_ui/input";
import type { CollectionSummary } from "@/lib/documents/collections";
import { documentMessages } from "./messages";
import { collectionPath, settingsPath } from "./paths";

/** Without a `collection` it makes a new one, under a name that is not `taken`. */
type Subject = { collection?: CollectionSummary; taken?: string[] };

export function CollectionSettings({ children, ...subject }: Subject & { children: ReactElement }): ReactNode {
  const t = useText(documentMessages);
  const [open, setOpen] = useState(false);
  const title = t(subject.collection ? "settings.edit" : "settings.create");
  return (
    <Dialog title={title} trigger={children} open={open} onOpenChange={setOpen}>
      <SettingsForm {...subject} onSaved={() => setOpen(false)} />
    </Dialog>
  );
}

function SettingsForm({ collection, taken = [], onSaved }: Subject & { onSaved: () => void }): ReactNode {
  const t = useText(documentMessages);
  const router = useRouter();
  const [name, setName] = useState(collection?.name ?? "");
  const [isRetriever, setIsRetriever] = useState(Boolean(collection?.retriever));
  const isTaken = taken.includes(name.trim());

  async function save(fields: FormData): Promise<void> {
    const { description, url, key } = Object.fromEntries(fields);
    const retriever = isRetriever ? { url, key: key || undefined } : undefined;
    await api("PUT", settingsPath(name.trim()), { description, retriever });
    onSaved();
    if (!collection) router.push(collectionPath(name.trim()));
    router.refresh();
  }

  return (
    <DialogForm disabled={isTaken} onSubmit={save}>
      {!collection && (
        <Field label={t("settings.name")} hint={t("settings.nameHint")} error={isTaken && t("settings.nameTaken")}>
          <Input required maxLength={64} value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
      )}
      <Field label={t("settings.description")} hint={t("settings.descriptionHint")}>
        <Textarea name="description" rows={2} maxLength={500} defaultValue={collection?.description} />
      </Field>
      {!collection?.documents && (
        <Field label={t("settings.kind")}>
          <Select value={String(isRetriever)} onChange={(event) => setIsRetriever(event.target.value === "true")}>
            <option value="false">{t("settings.uploads")}</option>
            <option value="true">{t("settings.retriever")}</option>
          </Select>
        </Field>
      )}
      {isRetriever && (
        <>
          <Field label={t("settings.url")} hint={t("settings.urlHint")}>
            <Input name="url" type="url" required defaultValue={collection?.retriever?.url} />
          </Field>
          <Field
            label={t("settings.key")}
            hint={t(collection?.retriever?.hasKey ? "settings.keyKept" : "settings.keyHint")}
          >
            <Input name="key" type="password" autoComplete="new-password" />
          </Field>
        </>
      )}
    </DialogForm>
  );
}
