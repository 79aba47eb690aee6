import { FileUp, FolderUp } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api, apiError } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/checkbox";
import { DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { FileInput } from "@/app/_ui/file-input";
import { Select } from "@/app/_ui/input";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { Options } from "@/app/_ui/options";
import { LoadingState } from "@/app/_ui/states";
import { useAction } from "@/app/_ui/use-action";
import { withQuery } from "@/app/_ui/with-query";
import type { Imported } from "@/lib/authoring/skills/shapes";
import { isDbtManifest } from "@/lib/skills/load/from-dbt";
import { useCatalog } from "../_parts/use-catalog";
import { skillMessages } from "../messages";
import { ImportedList } from "./imported-list";
import { importMessages } from "./messages";
import { packUpload, type Upload } from "./pack-upload";

type Plan = Upload & { isDbt: boolean; source: string; by: string; draft: boolean };

/** Shows what an import would do, and does it only when told. */
export function ImportForm({ onImported }: { onImported: () => void }): ReactNode {
  const t = useText(importMessages);
  const list = useText(skillMessages);
  const sources = useCatalog(undefined).sources.map(({ name }) => name);
  const [plan, setPlan] = useState<Plan>();
  const [report, setReport] = useState<{ skills: Imported[]; isDone: boolean }>();
  const fileInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);

  const send = useAction(async (planned: Plan | Promise<Plan>, dryRun: boolean) => {
    setReport(undefined);
    const next = await planned;
    setPlan(next);
    const { name: filename, source, by, draft, bytes } = next;
    const path = withQuery("/skills", { filename, source, by, draft, dryRun });
    const { skills } = await api<{ skills: Imported[] }>("POST", path, bytes);
    setReport({ skills, isDone: !dryRun });
    if (!dryRun) onImported();
  });

  async function planFor(files: File[]): Promise<Plan> {
    setPlan(undefined);
    const upload = await packUpload(files);
    if (!upload) throw apiError(413, { code: "too_large", message: t("tooLarge") });
    const isDbt = /\.json$/i.test(upload.name) && isDbtManifest(await upload.bytes.text());
    return { ...upload, isDbt, source: sources[0] ?? "", by: "folder", draft: false };
  }

  function take(files: File[]): void {
    if (files.length > 0 && !send.busy) void send.run(planFor(files), true);
  }

  const count = report?.skills.filter(({ outcome }) => outcome === "published" || outcome === "draft").length ?? 0;
  const revise = (changes: Partial<Plan>): unknown => plan && send.run({ ...plan, ...changes }, true);
  return (
    <>
      <div className="flex flex-col gap-4">
        <fieldset
          disabled={send.busy}
          className="flex min-w-0 flex-col items-center gap-3 rounded-lg border border-line-strong border-dashed bg-panel p-5 text-center"
          onDragOver={(event) => event.preventDefault()}
          onDrop={(event) => {
            event.preventDefault();
            take([...event.dataTransfer.files]);
          }}
        >
          <p className="wrap-anywhere max-w-md text-muted">{plan?.name ?? t("accepts")}</p>
          <div className="flex gap-2">
            <Button icon={<FileUp />} onClick={() => fileInput.current?.click()}>
              {t("files")}
            </Button>
            <Button icon={<FolderUp />} onClick={() => folderInput.current?.click()}>
              {t("folder")}
            </Button>
          </div>
          <FileInput ref={fileInput} multiple onPick={take} />
          <FileInput ref={folderInput} {...{ webkitdirectory: "" }} onPick={take} />
        </fieldset>
        {plan && !report?.isDone && (
          <fieldset disabled={send.busy} className="grid min-w-0 gap-3 sm:grid-cols-2">
            {plan.isDbt ? (
              <>
                <Field label={list("source")}>
                  <Select value={plan.source} onChange={({ target }) => revise({ source: target.value })}>
                    <Options names={sources} />
                  </Select>
                </Field>
                <Field label={t("by")}>
                  <Select value={plan.by} onChange={({ target }) => revise({ by: target.value })}>
                    <option value="folder">{t("byFolder")}</option>
                    <option value="tag">{t("byTag")}</option>
                  </Select>
                </Field>
              </>
            ) : (
              <Checkbox label={t("asDrafts")} checked={plan.draft} onCheckedChange={(on) => revise({ draft: on })} />
            )}
          </fieldset>
        )}
        {send.busy && <LoadingState />}
        <ErrorNotice error={send.error} />
        {report?.isDone && <Notice tone="success" title={t("done", { count })} />}
        {report && <ImportedList {...report} />}
      </div>
      {!report?.isDone && (
        <DialogFooter>
          <Button variant="primary" disabled={count === 0} onClick={() => plan && send.run(plan, false)}>
            {t("confirm", { count })}
          </Button>
        </DialogFooter>
      )}
    </>
  );
}
