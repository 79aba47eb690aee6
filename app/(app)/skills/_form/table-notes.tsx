import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Disclosure } from "@/app/_ui/disclosure";
import { Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import type { Path } from "@/lib/skills/skill";
import { useWorkspace } from "../_draft/workspace";
import { ProblemList } from "../_parts/problem-list";
import { renameAt, setAt } from "./edit-yaml";
import { formMessages } from "./messages";
import { ProblemBadge } from "./problem-badge";
import { ChipsAt, ProblemsAt, ProseAt, RemoveAt, TextAt } from "./yaml-fields";

type TableNotesProps = { table: string; open: boolean; onOpen: (table: string | undefined) => void };

export function TableNotes({ table, open, onOpen }: TableNotesProps): ReactNode {
  const t = useText(formMessages);
  const { yaml, catalog, edit, problemsAt } = useWorkspace();
  const path = ["tables", table];
  const stored = catalog.tables.find(({ key }) => key === table);
  const noted = yaml.keys([...path, "columns"]);
  const others = stored?.columns.map(({ name }) => name).filter((name) => !noted.includes(name)) ?? [];
  const ofColumns = problemsAt(...noted.map((name) => [...path, "columns", name]));
  const otherTables = Object.keys(catalog.schema).filter((key) => !yaml.keys(["tables"]).includes(key));

  const summary = (
    <>
      <span className="mr-3 font-mono text-xs">{table}</span>
      {!open && <span className="font-normal text-muted">{yaml.text([...path, "description"])}</span>}
    </>
  );
  return (
    <Disclosure
      summary={summary}
      badges={<ProblemBadge path={path} />}
      open={open}
      onOpenChange={(on) => onOpen(on ? table : undefined)}
    >
      <ProblemList inPlace problems={problemsAt(path).filter((problem) => !ofColumns.includes(problem))} />
      {!stored && catalog.tables.length > 0 && <Repoint path={path} names={otherTables} />}
      <div className="flex items-start gap-1">
        <div className="grid min-w-0 flex-1 items-start gap-1.5 sm:grid-cols-[3fr_2fr]">
          <ProseAt
            path={[...path, "description"]}
            aria-label={t("tables.descriptionOf", { name: table })}
            placeholder={stored?.comment ?? t("tables.grain")}
          />
          <ChipsAt
            path={[...path, "synonyms"]}
            label={t("tables.synonymsOf", { name: table })}
            placeholder={t("tables.synonyms")}
          />
        </div>
        <RemoveAt path={path} name={table} />
      </div>
      {noted.map((name) => {
        const column = stored?.columns.find((candidate) => candidate.name === name);
        const at = [...path, "columns", name];
        return (
          <div key={name} className="flex flex-col gap-1.5 border-t pt-2.5">
            <ColumnNotes path={at} name={name} type={column?.type} comment={column?.comment} />
            <ProblemsAt path={at} />
            {stored && !column && <Repoint path={at} names={others} />}
          </div>
        );
      })}
      <div className="flex flex-wrap gap-1 border-t pt-2.5 empty:hidden">
        {others.map((name) => (
          <Button
            key={name}
            variant="ghost"
            size="sm"
            aria-label={t("tables.describe", { name })}
            className="h-6 gap-0.5 border border-dashed pr-1.5 pl-1 font-mono font-normal [&_svg]:size-3"
            onClick={() => edit(setAt([...path, "columns", name], {}))}
          >
            <Plus />
            {name}
          </Button>
        ))}
      </div>
    </Disclosure>
  );
}

type ColumnNotesProps = { path: Path; name: string; type?: string; comment?: string };

function ColumnNotes({ path, name, type, comment }: ColumnNotesProps): ReactNode {
  const t = useText(formMessages);
  const values = useWorkspace().yaml.texts([...path, "values"]);
  return (
    <div className="flex items-start gap-1">
      <div className="grid min-w-0 flex-1 items-start gap-1.5 sm:grid-cols-[6.5rem_4fr_3.5rem_3fr]">
        <p className="wrap-anywhere font-mono text-xs">
          {name}
          <span className="block truncate text-muted">{type}</span>
        </p>
        <ProseAt
          path={[...path, "description"]}
          aria-label={t("tables.descriptionOf", { name })}
          placeholder={comment ?? t("tables.meaning")}
        />
        <TextAt path={[...path, "unit"]} aria-label={t("tables.unitOf", { name })} placeholder={t("tables.unit")} />
        <ChipsAt
          path={[...path, "synonyms"]}
          label={t("tables.synonymsOf", { name })}
          placeholder={t("tables.synonyms")}
        />
        {values.length > 0 && (
          <div className="sm:col-span-3 sm:col-start-2">
            <ChipsAt path={[...path, "values"]} label={t("tables.valuesOf", { name })} />
          </div>
        )}
      </div>
      <RemoveAt path={path} name={name} />
    </div>
  );
}

/** Moves the notes of what is gone to its new name. */
function Repoint({ path, names }: { path: Path; names: string[] }): ReactNode {
  const t = useText(formMessages);
  const { edit } = useWorkspace();
  const label = t("tables.repoint", { name: String(path.at(-1)) });
  return (
    <Select
      aria-label={label}
      value=""
      className="self-start"
      onChange={({ target }) => edit(renameAt(path, target.value))}
    >
      <option value="">{label}</option>
      <Options names={names} />
    </Select>
  );
}
