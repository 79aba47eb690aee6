import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { useWorkspace } from "../_draft/workspace";
import { Section } from "../_parts/section";
import { TablePicker } from "../_parts/table-picker";
import { skillMessages } from "../messages";
import { setAt } from "./edit-yaml";
import { JoinsAndRules } from "./joins-and-rules";
import { formMessages } from "./messages";
import { TableNotes } from "./table-notes";
import { AddButton, ChoiceAt, ProblemsAt } from "./yaml-fields";

export function TablesForm(): ReactNode {
  const t = useText(formMessages);
  const list = useText(skillMessages);
  const { yaml, catalog, edit } = useWorkspace();
  const tables = yaml.keys(["tables"]);
  const [open, setOpen] = useState(tables[0]);
  const [picked, setPicked] = useState<string[]>();

  function add(): void {
    edit(...(picked ?? []).map((table) => setAt(["tables", table], {})));
    setOpen(picked?.[0]);
    setPicked(undefined);
  }

  const sources = catalog.sources.map(({ name }) => name);
  const actions = (
    <>
      <ChoiceAt path={["source"]} names={sources} aria-label={list("source")} className="max-w-40 *:first:h-7" />
      <AddButton disabled={!catalog.dialect} onClick={() => setPicked([])}>
        {t("tables.add")}
      </AddButton>
    </>
  );
  return (
    <div className="flex flex-col gap-7">
      <Section title={t("tables.title")} hint={t("tables.hint")} action={actions}>
        <ProblemsAt path={["source"]} />
        <div className="divide-y rounded-lg border bg-surface empty:hidden">
          {tables.map((table) => (
            <TableNotes key={table} table={table} open={open === table} onOpen={setOpen} />
          ))}
        </div>
      </Section>
      <JoinsAndRules />
      <Dialog
        title={t("tables.add")}
        open={Boolean(picked)}
        onOpenChange={() => setPicked(undefined)}
        className="max-w-lg"
      >
        <DialogForm submitLabel={t("tables.add")} disabled={!picked?.length} onSubmit={add}>
          <TablePicker catalog={catalog} picked={picked ?? []} onChange={setPicked} without={tables} />
        </DialogForm>
      </Dialog>
    </div>
  );
}
