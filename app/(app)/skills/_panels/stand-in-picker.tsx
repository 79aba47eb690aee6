import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { useApi } from "@/app/_ui/use-api";
import { type AttributeRow, attributesFrom, attributesNamedBy, withRowsFor } from "@/app/(app)/_access/attribute-rows";
import { AttributesEditor } from "@/app/(app)/_access/attributes-editor";
import type { Role } from "@/lib/access/role";
import type { StandIn } from "@/lib/authoring/skills/try-skill";
import { panelMessages } from "./messages";

/** For admins: the role to ask as, with the attributes that its row filters need. */
export function StandInPicker({ onChange }: { onChange: (standIn: StandIn | undefined) => void }): ReactNode {
  const t = useText(panelMessages);
  const roles = useApi<{ roles: Role[] }>("/roles").data?.roles ?? [];
  const [choice, setChoice] = useState({ role: "", rows: [] as AttributeRow[] });

  function choose(role: string, rows: AttributeRow[]): void {
    setChoice({ role, rows });
    onChange(role ? { role, attributes: attributesFrom(rows) } : undefined);
  }

  function chooseRole(name: string): void {
    const role = roles.find((candidate) => candidate.name === name);
    choose(name, withRowsFor(role ? attributesNamedBy(role) : [], []));
  }

  return (
    <>
      <Select
        aria-label={t("try.as")}
        className="max-w-48"
        value={choice.role}
        onChange={({ target }) => chooseRole(target.value)}
      >
        <option value="">{t("try.asMyself")}</option>
        <Options names={roles.map(({ name }) => name)} labelOf={(name) => t("try.asRole", { name })} />
      </Select>
      {choice.rows.length > 0 && (
        <div className="w-full">
          <AttributesEditor fixed rows={choice.rows} onChange={(rows) => choose(choice.role, rows)} />
        </div>
      )}
    </>
  );
}
