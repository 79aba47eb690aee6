import Link from "next/link";
import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { Td } from "@/app/_ui/table";
import type { SkillSummary, SkillUsage } from "@/lib/authoring/skills/shapes";
import { StateBadges } from "./_parts/state-badges";
import { skillMessages } from "./messages";

export function SkillRow({ skill }: { skill: SkillSummary }): ReactNode {
  const t = useText(skillMessages);
  const format = useFormatter();
  const open = skill.editable ? skill : undefined;
  const [broke] = open?.health ?? [];
  return (
    <tr className="relative">
      <Td className="w-full max-w-0">
        {open ? (
          <Link
            href={`/skills/${skill.name}`}
            prefetch={false}
            className="wrap-anywhere font-medium after:absolute after:inset-0"
          >
            {skill.name}
          </Link>
        ) : (
          <span className="wrap-anywhere font-medium">{skill.name}</span>
        )}
        <p className={cn("truncate text-xs", broke ? "text-danger" : "text-muted")}>
          {broke?.message ?? skill.description}
        </p>
      </Td>
      <Td className="whitespace-nowrap max-lg:hidden">
        {open && t(`types.${open.type}`)}
        <p className="text-muted text-xs">{open?.source}</p>
      </Td>
      <Td className="text-right tabular-nums max-sm:hidden">{open && format.number(open.usage.questions)}</Td>
      <Td className="max-sm:hidden">{open && <SuccessRate usage={open.usage} />}</Td>
      <Td>
        <div className="flex gap-1 whitespace-nowrap text-muted text-xs">
          {open ? <StateBadges skill={open} /> : t("states.closed")}
        </div>
      </Td>
    </tr>
  );
}

function SuccessRate({ usage: { successRate } }: { usage: SkillUsage }): ReactNode {
  const format = useFormatter();
  if (successRate === null) return <span className="text-muted">–</span>;
  return (
    <span className="flex items-center gap-2 tabular-nums">
      <span className="h-1.5 w-12 overflow-hidden rounded-full bg-subtle">
        <span className="block h-full bg-accent" style={{ width: `${successRate * 100}%` }} />
      </span>
      {format.number(successRate, { style: "percent" })}
    </span>
  );
}
