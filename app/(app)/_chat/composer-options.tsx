"use client";

import { ChevronDown, Database, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Menu, MenuChoices } from "@/app/_ui/menu";
import { useApi } from "@/app/_ui/use-api";
import { chatMessages } from "./messages";

const modes = ["agent", "chain"] as const;
export type Mode = (typeof modes)[number];

export function SourcePicker({ value, onChange }: { value?: string; onChange: (source: string) => void }): ReactNode {
  const t = useText(chatMessages);
  const names = useSourceNames() ?? [];
  const name = value ?? t("composer.allSources");
  const options = [
    { value: "", label: t("composer.allSources") },
    ...names.map((each) => ({ value: each, label: each })),
  ];
  const trigger = (
    <Button variant="ghost" size="sm" aria-label={t("composer.sourceIs", { name })} className="min-w-0 shrink">
      <Database />
      <span className="truncate">{name}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuChoices label={t("composer.source")} value={value ?? ""} options={options} onChange={onChange} />
    </Menu>
  );
}

export function ModePicker({ value, onChange }: { value: Mode; onChange: (mode: Mode) => void }): ReactNode {
  const t = useText(chatMessages);
  const name = t(`composer.${value}`);
  const options = modes.map((mode) => ({ value: mode, label: t(`composer.${mode}`), hint: t(`composer.${mode}Hint`) }));
  const trigger = (
    <Button variant="ghost" size="sm" aria-label={t("composer.modeIs", { name })}>
      <Workflow />
      {name}
      <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuChoices label={t("composer.mode")} value={value} options={options} onChange={onChange} />
    </Menu>
  );
}

/** The sources that the asker's role can read, once they are known. */
export function useSourceNames(): string[] | undefined {
  return useApi<{ sources: { name: string }[] }>("/sources").data?.sources.map(({ name }) => name);
}
