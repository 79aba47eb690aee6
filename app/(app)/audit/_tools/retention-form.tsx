import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { ErrorState, LoadingState } from "@/app/_ui/states";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { useApi } from "@/app/_ui/use-api";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { Retention } from "@/lib/audit/retention";
import { toolMessages } from "./messages";

/** An auditor sees the setting; only an admin changes it. */
export function RetentionForm({ onSaved }: { onSaved: () => void }): ReactNode {
  const t = useText(toolMessages);
  const common = useText(commonMessages);
  const isAdmin = useViewer().can("admin");
  const { data, error, mutate } = useApi<Retention>("/audit/retention");
  const save = useAction(async (form: HTMLFormElement) => {
    const days = new FormData(form).get("days");
    await mutate(await api<Retention>("PUT", "/audit/retention", { days: days ? Number(days) : null }));
    toast.success(common("saved"));
    onSaved();
  });
  if (!data) return error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />;
  return (
    <Form key={data.days} onSubmit={save.run}>
      <Field label={t("retention.days")} hint={t("retention.hint")}>
        <Input name="days" type="number" min={1} max={36_500} readOnly={!isAdmin} defaultValue={data.days ?? ""} />
      </Field>
      <ErrorNotice error={save.error} className="mt-3" />
      <DialogFooter>
        <Button type="submit" variant="primary" busy={save.busy} disabled={!isAdmin}>
          {common("save")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
