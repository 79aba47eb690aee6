import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Field } from "@/app/_ui/field";
import { Select } from "@/app/_ui/input";
import { skillTypes } from "@/lib/skills/skill";
import { useWorkspace } from "../_draft/workspace";
import { Section } from "../_parts/section";
import { skillMessages } from "../messages";
import { setAt } from "./edit-yaml";
import { formMessages } from "./messages";
import { AddButton, ChipsAt, ChoiceAt, ProblemsAt, RowAt, TextAt } from "./yaml-fields";

export function SettingsForm(): ReactNode {
  const t = useText(formMessages);
  const list = useText(skillMessages);
  const { skill, yaml, catalog, edit, set } = useWorkspace();
  const actions = yaml.indexes(["actions"]);

  const addAction = (
    <AddButton onClick={() => edit(setAt(["actions", actions.length], { label: "", ask: "" }))}>
      {t("actions.add")}
    </AddButton>
  );
  return (
    <div className="flex flex-col gap-7">
      <div className="grid gap-3 sm:grid-cols-3">
        <Field label={list("type")}>
          <Select value={yaml.text(["type"]) || skill.type} onChange={(event) => set(["type"], event.target.value)}>
            {skillTypes.map((type) => (
              <option key={type} value={type}>
                {list(`types.${type}`)}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t("author")}>
          <TextAt path={["author"]} />
        </Field>
        <Field label={t("release")}>
          <TextAt path={["version"]} placeholder="1.0.0" />
        </Field>
        <Field label={t("tags")} className="sm:col-span-3">
          <ChipsAt path={["tags"]} />
        </Field>
      </div>
      <Section title={t("requires.title")} hint={t("requires.hint")}>
        <div className="grid gap-3 sm:grid-cols-3">
          {(["skills", "tools", "collections"] as const).map((kind) => (
            <Field key={kind} label={t(`requires.${kind}`)}>
              <ChipsAt
                path={["requires", kind]}
                suggestions={catalog[kind].filter((name) => kind !== "skills" || name !== skill.name)}
              />
            </Field>
          ))}
        </div>
        <ProblemsAt path={["requires"]} />
      </Section>
      <Section title={t("actions.title")} hint={t("actions.hint")} action={addAction}>
        {actions.map((index) => (
          <RowAt key={index} path={["actions", index]} name={t("actions.name", { number: index + 1 })}>
            <TextAt
              path={["actions", index, "label"]}
              aria-label={t("actions.label")}
              placeholder={t("actions.label")}
            />
            {yaml.text(["actions", index, "tool"]) ? (
              <ChoiceAt path={["actions", index, "tool"]} names={catalog.tools} aria-label={t("actions.tool")} />
            ) : (
              <TextAt path={["actions", index, "ask"]} aria-label={t("actions.ask")} placeholder={t("actions.ask")} />
            )}
          </RowAt>
        ))}
      </Section>
      <p className="text-muted text-xs">{t("elsewhere")}</p>
    </div>
  );
}
