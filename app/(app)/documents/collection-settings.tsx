"use client";

import { useRouter } from "next/navigation";
import { type ReactElement, type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Select, Textarea } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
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
  const common = useText(commonMessages);
  const router = useRouter();
  const [name, setName] = useState(collection?.name ?? "");
  const [isRetriever, setIsRetriever] = useState(Boolean(collection?.retriever));
  const isTaken = taken.includes(name.trim());
  const save = useAction(async (form: HTMLFormElement) => {
    const { description, url, key } = Object.fromEntries(new FormData(form));
    const retriever = isRetriever ? { url, key: key || undefined } : undefined;
    await api("PUT", settingsPath(name.trim()), { description, retriever });
    onSaved();
    if (!collection) router.push(collectionPath(name.trim()));
    router.refresh();
  });

  return (
    <Form onSubmit={save.run} className="flex flex-col gap-4">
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
      <ErrorNotice error={save.error} />
      <DialogFooter>
        <Button type="submit" variant="primary" busy={save.busy} disabled={isTaken}>
          {common("save")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
