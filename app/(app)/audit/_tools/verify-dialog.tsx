import { ShieldCheck } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api, apiError, apiResponse } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { download } from "@/app/_ui/download";
import { FileInput } from "@/app/_ui/file-input";
import { ErrorNotice, Notice } from "@/app/_ui/notice";
import { LoadingState } from "@/app/_ui/states";
import { useAction } from "@/app/_ui/use-action";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { Verification } from "@/lib/audit/verify";
import { toolMessages } from "./messages";

type Result = Verification & { against?: string };

export function VerifyDialog(): ReactNode {
  const t = useText(toolMessages);
  const picker = useRef<HTMLInputElement>(null);
  const [result, setResult] = useState<Result>();
  const verify = useAction(async ({ file, rebuild }: { file?: File; rebuild?: boolean }) => {
    setResult(undefined);
    if (rebuild) await api("POST", "/audit/rebuild");
    const checkpoint = file && (await readCheckpoint(file));
    setResult({ ...(await api<Verification>("POST", "/audit/verify", { checkpoint })), against: file?.name });
  });
  const save = useAction(async () =>
    download(await apiResponse("GET", "/audit/checkpoint"), "askwarden-checkpoint.json"),
  );

  async function readCheckpoint(file: File): Promise<unknown> {
    try {
      return JSON.parse(await file.text());
    } catch {
      throw apiError(400, { code: "malformed", message: t("verify.notCheckpoint") });
    }
  }

  const trigger = (
    <Button onClick={() => verify.busy || verify.run({})}>
      <ShieldCheck />
      <span className="max-sm:sr-only">{t("verify.open")}</span>
    </Button>
  );
  return (
    <Dialog title={t("verify.title")} description={t("verify.lead")} trigger={trigger} className="max-w-lg">
      <div aria-live="polite">
        {verify.busy && <LoadingState label={t("verify.working")} />}
        {result && <Verdict result={result} onRebuild={() => verify.run({ rebuild: true })} />}
      </div>
      <ErrorNotice error={verify.error ?? save.error} className="mt-2" />
      <p className="mt-4 border-t pt-4 text-muted">{t("verify.keep")}</p>
      <div className="mt-3 flex flex-wrap gap-2">
        <Button busy={save.busy} onClick={() => save.run()}>
          {t("verify.save")}
        </Button>
        <Button disabled={verify.busy} onClick={() => picker.current?.click()}>
          {t("verify.against")}
        </Button>
        <FileInput ref={picker} extensions={["json"]} onPick={([file]) => verify.run({ file })} />
      </div>
    </Dialog>
  );
}

function Verdict({ result, onRebuild }: { result: Result; onRebuild: () => void }): ReactNode {
  const t = useText(toolMessages);
  const viewer = useViewer();
  const { reason, events, links, erased, against, firstBroken: first = 0, lastBroken: last = first } = result;
  if (!reason) {
    return (
      <Notice tone="success" title={t("verify.ok")}>
        <p>{t("verify.okBody", { events, links, signed: result.signedThrough })}</p>
        {erased > 0 && <p>{t("verify.erased", { count: erased })}</p>}
        {against && <p>{t("verify.held", { name: against })}</p>}
      </Notice>
    );
  }
  const rebuild = reason === "projection" && viewer.can("admin") && (
    <Button size="sm" onClick={onRebuild}>
      {t("verify.rebuild")}
    </Button>
  );
  return (
    <Notice
      tone="danger"
      title={last > first ? t("verify.brokenIn", { first, last }) : t("verify.brokenAt", { first })}
      action={rebuild}
    >
      {t(`verify.${reason === "erased" ? "removed" : reason}`)}
    </Notice>
  );
}
