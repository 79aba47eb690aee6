import { FileText, Trash2 } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { CodeEditor } from "@/app/_ui/code-editor";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { IconButton } from "@/app/_ui/icon-button";
import { Input } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { isSafePath } from "@/lib/skills/skill-files";
import { useUndoable } from "../_draft/use-undoable";
import { useWorkspace } from "../_draft/workspace";
import { AddButton } from "../_form/yaml-fields";
import { languageOf } from "../_parts/language-of";
import { ProblemList } from "../_parts/problem-list";
import { panelMessages } from "./messages";

export type Place = { file: string; line?: number };

const always = ["SKILL.md", "skill.yaml"];

export function FilesPanel({ place, onGo }: { place: Place; onGo: (place: Place) => void }): ReactNode {
  const t = useText(panelMessages);
  const { files, saver, catalog, checked } = useWorkspace();
  const undoable = useUndoable(saver);
  const [adding, setAdding] = useState(false);
  const paths = [...new Set([...always, ...Object.keys(files).sort()])];
  const file = paths.includes(place.file) ? place.file : "SKILL.md";
  const problems = useMemo(() => checked?.problems.filter((problem) => problem.file === file) ?? [], [checked, file]);

  function add(path: string): void {
    saver.change((now) => ({ ...now, [path]: "" }));
    setAdding(false);
    onGo({ file: path });
  }

  function remove(): void {
    undoable(() => saver.change(({ [file]: _, ...rest }) => rest));
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-1">
        {paths.map((path) => (
          <Button
            key={path}
            variant="ghost"
            size="sm"
            aria-pressed={path === file}
            className={cn("max-w-full font-mono font-normal", path === file && "bg-subtle text-ink")}
            onClick={() => onGo({ file: path })}
          >
            <FileText />
            <span className="truncate">{path}</span>
          </Button>
        ))}
        <AddButton variant="ghost" className="ml-auto" onClick={() => setAdding(true)}>
          {t("files.add")}
        </AddButton>
        {!always.includes(file) && (
          <IconButton label={t("files.remove", { file })} onClick={remove}>
            <Trash2 className="size-3.5" />
          </IconButton>
        )}
      </div>
      <CodeEditor
        key={file}
        label={file}
        language={languageOf(file)}
        words={catalog.words}
        problems={problems}
        reveal={place}
        value={files[file] ?? ""}
        onChange={(text) => saver.change((now) => ({ ...now, [file]: text }))}
        className="h-[calc(100dvh-16rem)] min-h-72"
      />
      <ProblemList problems={problems} onShow={({ line }) => onGo({ file, line })} />
      <Dialog title={t("files.add")} open={adding} onOpenChange={setAdding}>
        <NewFileForm taken={paths} onAdd={add} />
      </Dialog>
    </div>
  );
}

function NewFileForm({ taken, onAdd }: { taken: string[]; onAdd: (path: string) => void }): ReactNode {
  const t = useText(panelMessages);
  const common = useText(commonMessages);
  const [name, setName] = useState("");
  const path = `references/${name.trim()}${name.includes(".") ? "" : ".md"}`;
  const isTaken = taken.some((other) => other.toLowerCase() === path.toLowerCase());
  const error = isTaken ? t("files.taken") : !isSafePath(path) && t("files.badName");
  return (
    <DialogForm submitLabel={common("add")} disabled={Boolean(error)} onSubmit={() => onAdd(path)}>
      <Field label={t("files.name")} hint={t("files.hint")} error={name && error}>
        <Input value={name} placeholder="terms.md" onChange={(event) => setName(event.target.value)} />
      </Field>
    </DialogForm>
  );
}
