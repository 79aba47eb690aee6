import { type ReactNode, useEffect, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { DialogFooter } from "@/app/_ui/dialog";
import { Disclosure } from "@/app/_ui/disclosure";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { LoadingState } from "@/app/_ui/states";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { changesBetween } from "@/lib/authoring/skills/merge-files";
import type { Publication, PublishPreview } from "@/lib/authoring/skills/shapes";
import { FileDiffs } from "../_parts/file-diffs";
import { ProblemList } from "../_parts/problem-list";
import { Section } from "../_parts/section";
import { AnswerChanges } from "./answer-changes";
import { draftMessages } from "./messages";
import { StaleNotice } from "./stale-notice";
import { useWorkspace } from "./workspace";

/** The body of the dialog: who will read the skill and which answers will change, before it is published. */
export function PublishForm({ onDone }: { onDone: () => void }): ReactNode {
  const t = useText(draftMessages);
  const { skill, files, saver, refresh, reopen } = useWorkspace();
  const [preview, setPreview] = useState<PublishPreview>();
  const [note, setNote] = useState("");
  const path = `/skills/${skill.name}`;

  const look = useAction(async () => {
    const stored = await saver.save();
    const next = await api<PublishPreview>("POST", `${path}/preview`, { files: stored.files, tests: false });
    if (next.stale) await refresh();
    setPreview(next);
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, as the dialog opens
  useEffect(() => void look.run(), []);

  const merge = useAction(async () => {
    await saver.merge();
    if (saver.state().checked?.ok) await look.run();
    else onDone();
  });
  const publish = useAction(async () => {
    const body = { note: note || undefined, revision: saver.state().stored.revision };
    const { version, changed } = await api<Publication>("POST", `${path}/draft/publish`, body).catch(async (error) => {
      await look.run();
      throw error;
    });
    await reopen();
    toast.success(t(changed ? "publish.done" : "publish.unchanged", { version }));
    onDone();
  });

  if (!preview) return look.error ? <ErrorNotice error={look.error} /> : <LoadingState label={t("publish.checking")} />;
  const changes = changesBetween(skill.files ?? {}, files);
  const isReady = preview.ok && !preview.stale;

  return (
    <Form onSubmit={() => publish.run()} className="flex flex-col gap-4">
      {preview.stale && <StaleNotice merge={merge} />}
      {preview.problems.length > 0 && (
        <Notice tone={preview.ok ? "warning" : "danger"} title={t(preview.ok ? "publish.doubts" : "publish.errors")}>
          <ProblemList problems={preview.problems} className="mt-1" />
        </Notice>
      )}
      {isReady && (
        <>
          <Section title={t("publish.readers")} hint={t("publish.readersHint")}>
            <p className="flex flex-wrap gap-1.5">
              {preview.roles.map((role) => (
                <Badge key={role}>{role}</Badge>
              ))}
            </p>
          </Section>
          <AnswerChanges verified={preview.answers} />
          <div className="rounded-lg border">
            <Disclosure summary={t("publish.files", { count: changes.length })}>
              <FileDiffs changes={changes} before={t("publish.before")} after={t("publish.after")} />
            </Disclosure>
          </div>
          <Field label={t("publish.note")}>
            <Input
              value={note}
              maxLength={1000}
              placeholder={t("publish.notePlaceholder")}
              onChange={(event) => setNote(event.target.value)}
            />
          </Field>
        </>
      )}
      <ErrorNotice error={merge.error ?? (preview.stale ? undefined : publish.error)} />
      <div className="-mt-4">
        <DialogFooter>
          <Button type="submit" variant="primary" busy={publish.busy} disabled={!isReady}>
            {t("publish.confirm", { version: skill.version + 1 })}
          </Button>
        </DialogFooter>
      </div>
    </Form>
  );
}
