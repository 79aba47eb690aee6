import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { type Path, parameterTypes } from "@/lib/skills/skill";
import { wordingOf } from "@/lib/skills/wording";
import { useWorkspace } from "../_draft/workspace";
import { type Edit, removeAt, setAt } from "./edit-yaml";
import { formMessages } from "./messages";
import { useOwnColumns } from "./use-own-columns";
import { RemoveAt } from "./yaml-fields";
import type { YamlView } from "./yaml-view";

export function Parameters({ path }: { path: Path }): ReactNode {
  const t = useText(formMessages);
  const { yaml, edit } = useWorkspace();
  const columns = useOwnColumns();
  const used = namesIn(yaml.texts([...path.slice(0, -1), "questions"]));

  function choose(name: string, kind: string): void {
    const isType = parameterTypes.some((type) => type === kind);
    edit(setAt([...path, name], isType ? { type: kind } : { valuesOf: kind }));
  }

  return [...new Set([...yaml.keys(path), ...used])].map((name) => {
    const column = yaml.text([...path, name, "valuesOf"]);
    const kind = column || yaml.text([...path, name, "type"]);
    return (
      <div key={name} className="flex flex-wrap items-center gap-2 text-muted text-xs">
        <code className="rounded bg-accent-soft px-1.5 py-0.5 text-accent-ink">:{name}</code>
        {t(column ? "parameters.isValueOf" : "parameters.is")}
        <Select
          aria-label={t("parameters.kindOf", { name })}
          className="max-w-64 text-sm"
          value={kind}
          onChange={(event) => choose(name, event.target.value)}
        >
          {!kind && <option value="">{t("choose")}</option>}
          <Options names={parameterTypes} labelOf={(type) => t(`parameters.types.${type}`)} />
          <optgroup label={t("parameters.valuesOf")}>
            <Options names={columns} value={column} />
          </optgroup>
        </Select>
        {!used.includes(name) && <RemoveAt path={[...path, name]} name={name} />}
      </div>
    );
  });
}

/** Sets a query's questions. A `{name}` in them becomes a parameter, and goes with it unless it was given a kind. */
export function withQuestions(yaml: YamlView, query: Path, questions: string[]): Edit[] {
  const path = [...query, "parameters"];
  const declared = yaml.keys(path);
  const used = namesIn(questions);
  const added = used.filter((name) => !declared.includes(name));
  const dropped = declared.filter((name) => !used.includes(name) && yaml.text([...path, name, "type"]) === "text");
  return [
    setAt([...query, "questions"], questions),
    ...added.map((name) => setAt([...path, name], { type: "text" })),
    ...dropped.map((name) => removeAt([...path, name])),
  ];
}

function namesIn(questions: string[]): string[] {
  return [...new Set(questions.flatMap((question) => wordingOf(question).names))];
}
