import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import type { OpenSkillSummary } from "@/lib/authoring/skills/shapes";
import { skillMessages } from "../messages";

export function StateBadges({ skill }: { skill: OpenSkillSummary }): ReactNode {
  const t = useText(skillMessages);
  const { state, version, hasDraft, health } = skill;
  return (
    <>
      {version > 0 && <Badge>{t("version", { version })}</Badge>}
      {state === "published" && health.length === 0 && <Badge tone="success">{t("states.healthy")}</Badge>}
      {health.length > 0 && (
        <Badge tone="danger">
          <CircleAlert />
          {t("states.broken")}
        </Badge>
      )}
      {state === "disabled" && <Badge tone="warning">{t("states.disabled")}</Badge>}
      {(hasDraft || state === "draft") && <Badge tone="accent">{t("states.draft")}</Badge>}
    </>
  );
}
