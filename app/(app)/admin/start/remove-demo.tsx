"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { toast } from "@/app/_ui/toast";
import type { Removal } from "@/lib/server/demo/remove-demo";
import { startMessages } from "./messages";

export function RemoveDemo(): ReactNode {
  const t = useText(startMessages);
  const router = useRouter();

  async function remove(): Promise<void> {
    const { keptRoles } = await api<Removal>("DELETE", "/demo");
    if (keptRoles.length > 0) toast(t("keptRoles", { names: keptRoles.join(", ") }), { duration: 10_000 });
    router.refresh();
  }

  return (
    <ConfirmDialog
      title={t("removeTitle")}
      description={t("removeBody")}
      confirmLabel={t("steps.demo.action")}
      trigger={<Button>{t("steps.demo.action")}</Button>}
      onConfirm={remove}
    />
  );
}
