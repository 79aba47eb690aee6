import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api, apiError } from "@/app/_ui/api";
import { Checkbox } from "@/app/_ui/checkbox";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import type { SkillSummary } from "@/lib/authoring/skills/shapes";
import type { SkillFiles } from "@/lib/skills/skill";
import { toSkillName } from "@/lib/skills/skill-files";
import { writeSkill } from "@/lib/skills/write-skill";
import { TablePicker } from "./_parts/table-picker";
import { useCatalog } from "./_parts/use-catalog";
import { skillMessages } from "./messages";

export function NewSkillForm(): ReactNode {
  const t = useText(skillMessages);
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState<string>();
  const [tables, setTables] = useState<string[]>([]);
  const [useModel, setUseModel] = useState(true);
  const sources = useCatalog(undefined).sources.map((source) => source.name);
  const source = chosen ?? sources[0] ?? "";
  const catalog = useCatalog(source);
  const name = toSkillName(typed);

  async function create(): Promise<void> {
    const { skills } = await api<{ skills: SkillSummary[] }>("GET", `/skills?q=${name}`);
    if (skills.some((skill) => skill.name === name)) {
      throw apiError(409, { code: "conflict", message: t("new.taken", { name }) });
    }
    const { files } =
      tables.length > 0
        ? await api<{ files: SkillFiles }>("POST", `/skills/${name}/from-tables`, { source, tables, useModel })
        : { files: writeSkill({ name, description: typed.trim() }, "", { source }) };
    await api("PUT", `/skills/${name}/draft`, { files, revision: 0, baseVersion: 0, quick: true });
    router.push(`/skills/${name}`);
  }

  return (
    <DialogForm submitLabel={t(tables.length > 0 ? "new.fromTables" : "new.blank")} disabled={!name} onSubmit={create}>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={t("new.name")} hint={name && name !== typed ? t("new.savedAs", { name }) : t("new.nameHint")}>
          <Input value={typed} required placeholder="film-rentals" onChange={(event) => setTyped(event.target.value)} />
        </Field>
        <Field label={t("source")}>
          <Select
            value={source}
            onChange={(event) => {
              setChosen(event.target.value);
              setTables([]);
            }}
          >
            <Options names={sources} />
            <option value="">{t("noSource")}</option>
          </Select>
        </Field>
      </div>
      {source && <TablePicker catalog={catalog} picked={tables} onChange={setTables} />}
      {source && <Checkbox label={t("new.useModel")} checked={useModel} onCheckedChange={setUseModel} />}
    </DialogForm>
  );
}
