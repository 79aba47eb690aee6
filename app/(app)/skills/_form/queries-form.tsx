import { BadgeCheck, Play, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Disclosure } from "@/app/_ui/disclosure";
import { IconButton } from "@/app/_ui/icon-button";
import { Input } from "@/app/_ui/input";
import { EmptyState } from "@/app/_ui/states";
import { useWorkspace } from "../_draft/workspace";
import { Section } from "../_parts/section";
import { setAt } from "./edit-yaml";
import { formMessages } from "./messages";
import { Parameters, withQuestions } from "./parameters";
import { ProblemBadge } from "./problem-badge";
import { AddButton, ProblemsAt, RemoveAt, SqlAt } from "./yaml-fields";

export function QueriesForm({ onTry }: { onTry: (question: string) => void }): ReactNode {
  const t = useText(formMessages);
  const { yaml, edit } = useWorkspace();
  const [open, setOpen] = useState<number | undefined>(0);
  const queries = yaml.indexes(["queries"]);

  function add(): void {
    edit(setAt(["queries", queries.length], { questions: [""], sql: "" }));
    setOpen(queries.length);
  }

  const action = <AddButton onClick={add}>{t("queries.add")}</AddButton>;
  return (
    <Section title={t("queries.title")} hint={t("queries.hint")} action={action}>
      <div className="divide-y rounded-lg border bg-surface">
        {queries.length === 0 && (
          <EmptyState icon={<BadgeCheck />} title={t("queries.empty")} description={t("queries.emptyHint")} />
        )}
        {queries.map((index) => (
          <Disclosure
            key={index}
            summary={yaml.texts(["queries", index, "questions"])[0] || t("queries.name", { number: index + 1 })}
            badges={<ProblemBadge path={["queries", index]} />}
            open={open === index}
            onOpenChange={(on) => setOpen(on ? index : undefined)}
          >
            <QueryFields index={index} onTry={onTry} onRemoved={() => setOpen(undefined)} />
          </Disclosure>
        ))}
      </div>
    </Section>
  );
}

type QueryFieldsProps = { index: number; onTry: (question: string) => void; onRemoved: () => void };

function QueryFields({ index, onTry, onRemoved }: QueryFieldsProps): ReactNode {
  const t = useText(formMessages);
  const { yaml, edit } = useWorkspace();
  const path = ["queries", index];
  const [first = "", ...later] = yaml.texts([...path, "questions"]);
  const questions = [first, ...later];
  const word = (next: string[]): void => edit(...withQuestions(yaml, path, next));

  return (
    <>
      <div className="flex flex-col gap-1.5">
        {[...questions.keys()].map((at) => (
          <div key={at} className="relative flex items-center">
            <Input
              aria-label={t("queries.wording", { number: at + 1 })}
              placeholder={t("queries.placeholder")}
              autoFocus={at === later.length && questions[at] === ""}
              className="pr-8"
              value={questions[at]}
              onChange={(event) => word(questions.with(at, event.target.value))}
            />
            {later.length > 0 && (
              <IconButton
                label={t("remove", { name: t("queries.wording", { number: at + 1 }) })}
                className="absolute right-0.5"
                onClick={() => word(questions.toSpliced(at, 1))}
              >
                <X className="size-3.5" />
              </IconButton>
            )}
          </div>
        ))}
      </div>
      <Parameters path={[...path, "parameters"]} />
      <SqlAt path={[...path, "sql"]} label="SQL" onSubmit={() => onTry(first)} />
      <ProblemsAt path={path} />
      <div className="flex items-center gap-1">
        <Button size="sm" icon={<Play />} disabled={!first} onClick={() => onTry(first)}>
          {t("queries.try")}
        </Button>
        <AddButton variant="ghost" className="mr-auto" onClick={() => word([...questions, ""])}>
          {t("queries.addWording")}
        </AddButton>
        <RemoveAt path={path} name={t("queries.name", { number: index + 1 })} onRemoved={onRemoved} />
      </div>
    </>
  );
}
