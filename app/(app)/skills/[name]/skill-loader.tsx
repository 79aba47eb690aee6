"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { useToastError } from "@/app/_ui/toast";
import { useApi } from "@/app/_ui/use-api";
import type { SkillDetail } from "@/lib/authoring/skills/shapes";
import { draftMessages } from "../_draft/messages";
import { SkillEditor } from "./skill-editor";

export function SkillLoader({ name }: { name: string }): ReactNode {
  const t = useText(draftMessages);
  const toastError = useToastError();
  // Editing must not begin from what an earlier visit left in the cache.
  const [isFresh, setFresh] = useState(false);
  const options = { dedupingInterval: 0, onSuccess: () => setFresh(true) };
  const { data: skill, error, mutate } = useApi<SkillDetail>(`/skills/${name}`, options);
  const [opened, setOpened] = useState(false);

  if (!skill || !isFresh) return <PendingState error={error} onRetry={mutate} />;
  if (!opened && (skill.draft || skill.files)) setOpened(true);
  if (opened) return <SkillEditor skill={skill} refresh={() => mutate()} />;

  async function copy(from: string): Promise<void> {
    await api("POST", `/skills/${name}/draft/copy`, { from });
    await mutate();
  }

  const choices = skill.otherDrafts.map(({ user }) => (
    <Button key={user} onClick={() => copy(user).catch(toastError)}>
      {t("copy.action", { user })}
    </Button>
  ));
  return <EmptyState title={t("copy.title", { name })} action={<div className="flex flex-col gap-2">{choices}</div>} />;
}
