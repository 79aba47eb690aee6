import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import type { Problem } from "@/lib/skills/skill";
import { skillMessages } from "../messages";

type ProblemListProps = {
  problems: Problem[];
  onShow?: (problem: Problem) => void;
  /** For problems shown beside what they are about, which need no file and line. */
  inPlace?: boolean;
  className?: string;
};

export function ProblemList({ problems, onShow, inPlace, className }: ProblemListProps): ReactNode {
  const t = useText(skillMessages);
  if (problems.length === 0) return null;
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  return (
    <ul className={cn("flex flex-col gap-1 text-xs", className)}>
      {[...distinct].map(([key, problem]) => {
        const { file, line, severity, message } = problem;
        const Icon = severity === "error" ? CircleAlert : TriangleAlert;
        const colour = severity === "error" ? "text-danger" : "text-warning";
        const place = t("place", { file, line: String(line) });
        return (
          <li key={key} className="flex gap-1.5">
            <Icon role="img" aria-label={t(`severity.${severity}`)} className={cn("mt-px size-3.5", colour)} />
            <span className={cn("wrap-anywhere min-w-0", inPlace && colour)}>
              {message}{" "}
              {onShow ? (
                <button type="button" className="link" onClick={() => onShow(problem)}>
                  {place}
                </button>
              ) : (
                !inPlace && <span className="text-muted">{place}</span>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
