import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { useWorkspace } from "../_draft/workspace";
import { Section } from "../_parts/section";
import { setAt } from "./edit-yaml";
import { formMessages } from "./messages";
import { useOwnColumns } from "./use-own-columns";
import { AddButton, ChoiceAt, ProseAt, RowAt } from "./yaml-fields";

export function JoinsAndRules(): ReactNode {
  const t = useText(formMessages);
  const { yaml, catalog, edit } = useWorkspace();
  const columns = useOwnColumns();
  const joins = yaml.indexes(["joins"]);
  const rules = yaml.indexes(["rules"]);
  const own = yaml.keys(["tables"]);
  const tables = own.length > 0 ? own : Object.keys(catalog.schema);

  const addRule = (
    <AddButton onClick={() => edit(setAt(["rules", rules.length], { table: tables[0] ?? "", mustFilterOn: "" }))}>
      {t("rules.add")}
    </AddButton>
  );
  const addJoin = (
    <AddButton onClick={() => edit(setAt(["joins", joins.length], { from: "", to: "" }))}>{t("joins.add")}</AddButton>
  );
  return (
    <>
      <Section title={t("rules.title")} hint={t("rules.hint")} action={addRule}>
        {rules.map((index) => (
          <RowAt key={index} path={["rules", index]} name={t("rules.name", { number: index + 1 })}>
            <div className="grid grid-cols-2 gap-1.5">
              <ChoiceAt path={["rules", index, "table"]} names={tables} aria-label={t("rules.table")} />
              <ChoiceAt
                path={["rules", index, "mustFilterOn"]}
                names={catalog.schema[yaml.text(["rules", index, "table"])] ?? []}
                aria-label={t("rules.column")}
              />
            </div>
            <ProseAt
              path={["rules", index, "because"]}
              aria-label={t("rules.because")}
              placeholder={t("rules.because")}
            />
          </RowAt>
        ))}
      </Section>
      <Section title={t("joins.title")} hint={t("joins.hint")} action={addJoin}>
        {joins.map((index) => (
          <RowAt key={index} path={["joins", index]} name={t("joins.name", { number: index + 1 })}>
            <ChoiceAt path={["joins", index, "from"]} names={columns} aria-label={t("joins.from")} />
            <ChoiceAt path={["joins", index, "to"]} names={columns} aria-label={t("joins.to")} />
          </RowAt>
        ))}
      </Section>
    </>
  );
}
