import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { PendingState } from "@/app/_ui/states";
import { toast } from "@/app/_ui/toast";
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

  async function save(fields: FormData): Promise<void> {
    const days = fields.get("days");
    await mutate(await api<Retention>("PUT", "/audit/retention", { days: days ? Number(days) : null }));
    toast.success(common("saved"));
    onSaved();
  }

  if (!data) return <PendingState error={error} onRetry={mutate} />;
  return (
    <DialogForm key={data.days} disabled={!isAdmin} onSubmit={save}>
      <Field label={t("retention.days")} hint={t("retention.hint")}>
        <Input name="days" type="number" min={1} max={36_500} readOnly={!isAdmin} defaultValue={data.days ?? ""} />
      </Field>
    </DialogForm>
  );
}
