"use client";

import { Cpu, KeyRound, Server } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { ErrorNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-action";
import { builtInModels } from "@/lib/models/model-settings";
import type { Overview } from "@/lib/models/overview";
import { modelMessages } from "./messages";
import { freeName, type PresetName } from "./presets";

type Props = { overview: Overview; onPreset: (preset: PresetName) => void; onChange: () => Promise<unknown> };

const smallMachineBytes = 7e9;

/** The three ways to a first model. */
export function FirstChoice({ overview, onPreset, onChange }: Props): ReactNode {
  const t = useText(modelMessages);
  const { models, routing, memoryBytes } = overview;
  const current = models.find((model) => model.name === routing.defaultModel)?.settings.model;
  const suggested = memoryBytes < smallMachineBytes ? "small" : "standard";

  const choose = useAction(async (model: string) => {
    const known = models.find(({ settings }) => settings.model === model);
    if (known) {
      await api("PUT", "/models/routing", { ...routing, defaultModel: known.name });
    } else {
      const settings = { provider: "built-in", model };
      await api("PUT", `/models/${freeName("built-in", models)}`, { settings, makeDefault: true });
    }
    await onChange();
  });

  return (
    <section className="flex flex-col gap-3">
      <h2 className="font-semibold">{t(current ? "choice.other" : "choice.title")}</h2>
      <div className="grid gap-3 md:grid-cols-3">
        <Way
          icon={<Cpu />}
          title={t("choice.builtIn")}
          text={t("choice.builtInText", { memory: Math.round(memoryBytes / 2 ** 30) })}
        >
          {(["standard", "small"] as const).map((size) => (
            <Button
              key={size}
              variant={size === suggested && builtInModels[size] !== current ? "primary" : "secondary"}
              disabled={choose.busy || builtInModels[size] === current}
              onClick={() => choose.run(builtInModels[size])}
            >
              {t(`choice.${size}`)}
            </Button>
          ))}
        </Way>
        <Way icon={<KeyRound />} title={t("choice.hosted")} text={t("choice.hostedText")}>
          <Button onClick={() => onPreset("openai")}>{t("choice.pasteKey")}</Button>
        </Way>
        <Way icon={<Server />} title={t("choice.local")} text={t("choice.localText")}>
          <Button onClick={() => onPreset("ollama")}>{t("choice.connect")}</Button>
        </Way>
      </div>
      <ErrorNotice error={choose.error} />
    </section>
  );
}

type WayProps = { icon: ReactNode; title: string; text: string; children: ReactNode };

function Way({ icon, title, text, children }: WayProps): ReactNode {
  return (
    <Card className="flex flex-col gap-2">
      <h3 className="flex items-center gap-2 font-medium [&_svg]:text-accent-ink">
        {icon}
        {title}
      </h3>
      <p className="mb-1 flex-1 text-muted">{text}</p>
      {children}
    </Card>
  );
}
