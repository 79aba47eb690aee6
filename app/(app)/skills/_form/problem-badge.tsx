import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import type { Path } from "@/lib/skills/skill";
import { draftMessages } from "../_draft/messages";
import { useWorkspace } from "../_draft/workspace";

export function ProblemBadge({ path }: { path: Path }): ReactNode {
  const t = useText(draftMessages);
  const problems = useWorkspace().problemsAt(path);
  if (problems.length === 0) return null;
  const hasError = problems.some(({ severity }) => severity === "error");
  return <Badge tone={hasError ? "danger" : "warning"}>{t("problems", { count: problems.length })}</Badge>;
}
