import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Disclosure } from "@/app/_ui/disclosure";
import type { Imported } from "@/lib/authoring/skills/shapes";
import { FileDiffs } from "../_parts/file-diffs";
import { ProblemList } from "../_parts/problem-list";
import { importMessages } from "./messages";

const tones = { published: "success", draft: "accent", unchanged: "neutral", refused: "danger" } as const;

export function ImportedList({ skills, isDone }: { skills: Imported[]; isDone: boolean }): ReactNode {
  const t = useText(importMessages);
  return (
    <ul className="divide-y rounded-lg border">
      {skills.map(({ name, from, outcome, problems, notes, roles, changes = [] }) => (
        <li key={`${from} ${name}`} className="flex flex-col gap-1.5 px-3 py-2.5">
          <div className="flex items-center gap-2">
            {isDone && (outcome === "published" || outcome === "draft") ? (
              <Link href={`/skills/${name}`} prefetch={false} className="link wrap-anywhere font-medium">
                {name}
              </Link>
            ) : (
              <span className="wrap-anywhere font-medium">{name}</span>
            )}
            <span className="min-w-0 flex-1 truncate text-muted text-xs">{from}</span>
            <Badge tone={tones[outcome]}>{t(`${isDone ? "outcomes" : "planned"}.${outcome}`)}</Badge>
          </div>
          {roles && <p className="text-muted text-xs">{t("readers", { roles: roles.join(", ") })}</p>}
          <ProblemList problems={problems} />
          {[...new Set(notes)].map((note) => (
            <p key={note} className="wrap-anywhere text-muted text-xs">
              {note}
            </p>
          ))}
          {changes.length > 0 && (
            <div className="-mx-3 -mb-2.5">
              <Disclosure summary={t("changes")}>
                <FileDiffs changes={changes} before={t("before")} after={t("after")} />
              </Disclosure>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
