import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { formMessages } from "./messages";
import type { YamlView } from "./yaml-view";

type FormGuardProps = Pick<YamlView, "obstacle"> & { file: string; onOpenFile: () => void; children: ReactNode };

/** Stands in for a form that could not write to its file without damaging it. */
export function FormGuard({ obstacle, file, onOpenFile, children }: FormGuardProps): ReactNode {
  const t = useText(formMessages);
  if (!obstacle) return children;
  const open = (
    <Button size="sm" onClick={onOpenFile}>
      {t("openFile")}
    </Button>
  );
  return <Notice tone="warning" title={t(`obstacles.${obstacle}`, { file })} action={open} />;
}
