import { Download, Ellipsis, Power, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api, apiResponse } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { ConfirmDialog } from "@/app/_ui/confirm-dialog";
import { download } from "@/app/_ui/download";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { commonMessages } from "@/app/_ui/messages";
import { useToastError } from "@/app/_ui/toast";
import { draftMessages } from "./messages";
import { useWorkspace } from "./workspace";

export function SkillMenu(): ReactNode {
  const t = useText(draftMessages);
  const common = useText(commonMessages);
  const router = useRouter();
  const toastError = useToastError();
  const { skill, hasDraft, saver, refresh, reopen } = useWorkspace();
  const [discarding, setDiscarding] = useState(false);
  const { name, version, state } = skill;

  async function exportZip(): Promise<void> {
    await download(await apiResponse("GET", `/skills/${name}/export`), `${name}.zip`);
  }

  async function toggle(): Promise<void> {
    await api("PATCH", `/skills/${name}`, { enabled: state === "disabled" });
    await refresh();
  }

  async function discard(): Promise<void> {
    await saver.discard();
    if (version === 0) router.push("/skills");
    else await reopen();
  }

  const trigger = (
    <Button variant="ghost" size="icon" aria-label={common("more")}>
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem disabled={version === 0} onSelect={() => exportZip().catch(toastError)}>
          <Download />
          {t("menu.export")}
        </MenuItem>
        <MenuItem disabled={version === 0} onSelect={() => toggle().catch(toastError)}>
          <Power />
          {t(state === "disabled" ? "menu.enable" : "menu.disable")}
        </MenuItem>
        <MenuItem danger disabled={!hasDraft} onSelect={() => setDiscarding(true)}>
          <Trash2 />
          {t("menu.discard")}
        </MenuItem>
      </Menu>
      <ConfirmDialog
        open={discarding}
        onOpenChange={setDiscarding}
        title={t("menu.discardTitle")}
        description={t("menu.discardBody", { version })}
        confirmLabel={t("menu.discard")}
        onConfirm={discard}
      />
    </>
  );
}
