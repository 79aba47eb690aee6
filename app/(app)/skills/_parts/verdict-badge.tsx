import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import type { Score } from "@/lib/evals/score";
import { skillMessages } from "../messages";

const tones = { right: "success", wrong: "danger", declined: "danger", failed: "danger", unscored: "warning" } as const;

export function VerdictBadge({ verdict }: Pick<Score, "verdict">): ReactNode {
  const t = useText(skillMessages);
  return <Badge tone={tones[verdict]}>{t(`verdicts.${verdict}`)}</Badge>;
}
