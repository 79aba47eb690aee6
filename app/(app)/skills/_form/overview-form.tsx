import { type ReactNode, useMemo } from "react";
import { useText } from "@/app/_i18n/use-text";
import { CodeEditor } from "@/app/_ui/code-editor";
import { Field } from "@/app/_ui/field";
import { Textarea } from "@/app/_ui/input";
import { splitFrontMatter } from "@/lib/skills/front-matter";
import { useWorkspace } from "../_draft/workspace";
import { ProblemList } from "../_parts/problem-list";
import { Section } from "../_parts/section";
import { editYaml, setAt } from "./edit-yaml";
import { FormGuard } from "./form-guard";
import { formMessages } from "./messages";
import { yamlView } from "./yaml-view";

/** SKILL.md as a form: the description from its front matter, and the instructions below that. */
export function OverviewForm({ onOpenFile }: { onOpenFile: () => void }): ReactNode {
  const t = useText(formMessages);
  const { files, saver, catalog, checked } = useWorkspace();
  const parts = splitFrontMatter(files["SKILL.md"] ?? "");
  const { yaml = "", body = "", bodyLine = 1 } = parts ?? {};
  const front = useMemo(() => yamlView(yaml), [yaml]);
  const problems = useMemo(() => checked?.problems.filter(({ file }) => file === "SKILL.md") ?? [], [checked]);
  const marks = useMemo(
    () =>
      problems.flatMap((problem) => (problem.line < bodyLine ? [] : { ...problem, line: problem.line - bodyLine + 1 })),
    [problems, bodyLine],
  );

  function write(frontMatter: string, instructions: string): void {
    saver.change((now) => ({ ...now, "SKILL.md": `${frontMatter}---\n${instructions}` }));
  }

  return (
    <FormGuard obstacle={parts ? front.obstacle : "syntax"} file="SKILL.md" onOpenFile={onOpenFile}>
      <div className="flex flex-col gap-6">
        <Field label={t("description")} hint={t("descriptionHint")}>
          <Textarea
            className="field-sizing-content min-h-14"
            value={front.text(["description"])}
            onChange={(event) => write(editYaml(yaml, setAt(["description"], event.target.value)), body)}
          />
        </Field>
        <Section title={t("instructions")} hint={t("instructionsHint")}>
          <CodeEditor
            label={t("instructions")}
            language="markdown"
            lineNumbers={false}
            placeholder={t("instructionsPlaceholder")}
            words={catalog.words}
            problems={marks}
            value={body}
            onChange={(text) => write(yaml, text)}
            className="min-h-64"
          />
          <ProblemList inPlace problems={problems} />
        </Section>
      </div>
    </FormGuard>
  );
}
