"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Notice } from "@/app/_ui/notice";
import type { RoleProblem } from "@/lib/authoring/review-policy";
import { roleMessages } from "../messages";

type ProblemsProps = { problems: RoleProblem[]; onShow: (problem: RoleProblem) => void };

const kinds = [
  ["broken", "danger"],
  ["unreviewed", "warning"],
  ["left-out", "neutral"],
] as const;

/** What the stored role names but does not get. */
export function Problems({ problems, onShow }: ProblemsProps): ReactNode {
  const t = useText(roleMessages);
  return kinds.map(([kind, tone]) => {
    const ofKind = problems.filter((problem) => problem.kind === kind);
    if (ofKind.length === 0) return null;
    return (
      <Notice key={kind} tone={tone} title={t(`problems.${kind}`)}>
        <ul className="max-h-32 overflow-y-auto">
          {ofKind.map((problem) => (
            <li key={problem.source + problem.message}>
              {problem.message}{" "}
              <button type="button" className="link -outline-offset-2" onClick={() => onShow(problem)}>
                {t("problems.show")}
              </button>
            </li>
          ))}
        </ul>
      </Notice>
    );
  });
}
