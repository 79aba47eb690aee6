// Controls that each read and write one place in skill.yaml.
import { Plus, Trash2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useMemo } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button, type ButtonProps } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { CodeEditor } from "@/app/_ui/code-editor";
import { IconButton } from "@/app/_ui/icon-button";
import { Input, Select, Textarea } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import type { Path } from "@/lib/skills/skill";
import { useWorkspace } from "../_draft/workspace";
import { ProblemList } from "../_parts/problem-list";
import { ChipsInput } from "./chips-input";
import { setAt } from "./edit-yaml";
import { formMessages } from "./messages";

type At = { path: Path };

export function TextAt({ path, ...props }: At & ComponentProps<"input">): ReactNode {
  const { yaml, set } = useWorkspace();
  return <Input {...props} value={yaml.text(path)} onChange={(event) => set(path, event.target.value)} />;
}

/** Grows with its text. An input would drop the line breaks of a longer one. */
export function ProseAt({ path, className, ...props }: At & ComponentProps<"textarea">): ReactNode {
  const { yaml, set } = useWorkspace();
  return (
    <Textarea
      {...props}
      rows={1}
      className={cn("field-sizing-content min-h-8 resize-none py-1.25", className)}
      value={yaml.text(path)}
      onChange={(event) => set(path, event.target.value)}
    />
  );
}

export function ChipsAt({ path, ...props }: At & Partial<ComponentProps<typeof ChipsInput>>): ReactNode {
  const { yaml, set } = useWorkspace();
  return <ChipsInput {...props} values={yaml.texts(path)} onChange={(values) => set(path, values)} />;
}

export function ChoiceAt({ path, names, ...props }: At & ComponentProps<"select"> & { names: string[] }): ReactNode {
  const t = useText(formMessages);
  const { yaml, set } = useWorkspace();
  const value = yaml.text(path);
  return (
    <Select {...props} value={value} onChange={(event) => set(path, event.target.value)}>
      <option value="">{t("choose")}</option>
      <Options names={names} value={value} />
    </Select>
  );
}

export function SqlAt({ path, label, onSubmit }: At & { label: string; onSubmit?: () => void }): ReactNode {
  const { yaml, edit, catalog, problemsAt } = useWorkspace();
  const sql = yaml.text(path);
  // The mark is laid again only when the message changes, not on every key.
  const [problem] = problemsAt(path);
  const { message, severity } = problem ?? {};
  const marks = useMemo(() => (message ? [{ message, severity }] : []), [message, severity]);
  return (
    <CodeEditor
      label={label}
      language="sql"
      dialect={catalog.dialect}
      schema={catalog.schema}
      placeholder="SELECT …"
      value={sql}
      onChange={(text) => edit(setAt(path, text))}
      onSubmit={onSubmit}
      problems={marks}
      className="max-h-96 min-h-20"
    />
  );
}

export function ProblemsAt({ path, className }: At & { className?: string }): ReactNode {
  return <ProblemList inPlace problems={useWorkspace().problemsAt(path)} className={className} />;
}

export function RemoveAt({ path, name, onRemoved }: At & { name: string; onRemoved?: () => void }): ReactNode {
  const t = useText(formMessages);
  const { remove } = useWorkspace();

  function onClick(): void {
    remove(path);
    onRemoved?.();
  }

  return (
    <IconButton label={t("remove", { name })} className="mt-0.5" onClick={onClick}>
      <Trash2 className="size-3.5" />
    </IconButton>
  );
}

/** One line of a list, with its way out and what is wrong with it. */
export function RowAt({ path, name, children }: At & { name: string; children: ReactNode }): ReactNode {
  return (
    <fieldset aria-label={name} className="flex min-w-0 flex-col gap-1">
      <div className="flex items-start gap-1">
        <div className="grid min-w-0 flex-1 items-start gap-1.5 sm:auto-cols-fr sm:grid-flow-col">{children}</div>
        <RemoveAt path={path} name={name} />
      </div>
      <ProblemsAt path={path} />
    </fieldset>
  );
}

export function AddButton(props: ButtonProps): ReactNode {
  return <Button size="sm" icon={<Plus />} {...props} />;
}
