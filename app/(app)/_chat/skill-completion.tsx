"use client";

import { type AriaAttributes, type ReactNode, useId, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { floatingPanel } from "@/app/_ui/menu";
import { useApi } from "@/app/_ui/use-api";
import { chatMessages } from "./messages";

type Skill = { name: string; description: string };

type Completion = {
  id: string;
  matches: Skill[];
  active: number;
  inputProps: AriaAttributes;
  pick(skill: Skill): void;
  /** Whether the list used the key. */
  takeKey(key: string): boolean;
};

const mostShown = 7;

/** Offers the asker's skills while the draft is a slash and the start of a name. */
export function useSkillCompletion(draft: string, setDraft: (draft: string) => void): Completion {
  const id = useId();
  const typed = /^\/([\w-]*)$/.exec(draft)?.[1]?.toLowerCase();
  const { data } = useApi<{ skills: Skill[] }>(typed === undefined ? null : "/skills?serving=true");
  const [state, setState] = useState({ draft, active: 0, dismissed: false });
  if (state.draft !== draft) setState({ draft, active: 0, dismissed: false });

  const { active, dismissed } = state;
  const skills = dismissed ? [] : (data?.skills ?? []);
  const place = ({ name }: Skill): number => name.indexOf(typed ?? "");
  const matches = skills
    .filter((skill) => place(skill) >= 0)
    .sort((a, b) => place(a) - place(b))
    .slice(0, mostShown);
  const pick = ({ name }: Skill): void => setDraft(`/${name} `);

  function takeKey(key: string): boolean {
    const skill = matches[active];
    if (!skill) return false;
    if (key === "Enter" || key === "Tab") pick(skill);
    else if (key === "ArrowDown") setState({ ...state, active: (active + 1) % matches.length });
    else if (key === "ArrowUp") setState({ ...state, active: (active + matches.length - 1) % matches.length });
    else if (key === "Escape") setState({ ...state, dismissed: true });
    else return false;
    return true;
  }

  const inputProps = matches.length > 0 ? { "aria-controls": id, "aria-activedescendant": `${id}-${active}` } : {};
  return { id, matches, active, inputProps, pick, takeKey };
}

export function SkillList({ completion, below }: { completion: Completion; below: boolean }): ReactNode {
  const t = useText(chatMessages);
  const { id, matches, active, pick } = completion;
  if (matches.length === 0) return null;
  return (
    <div
      id={id}
      role="listbox"
      aria-label={t("composer.skills")}
      className={cn(floatingPanel, "absolute inset-x-0 p-1", below ? "top-full mt-2" : "bottom-full mb-2")}
    >
      {matches.map((skill, index) => (
        <div
          key={skill.name}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => {
            // The question keeps the focus.
            event.preventDefault();
            pick(skill);
          }}
          className="flex cursor-default gap-3 rounded-md px-2.5 py-1.5 hover:bg-panel aria-selected:bg-subtle"
        >
          <span className="shrink-0 font-medium">/{skill.name}</span>
          <span className="truncate text-muted">{skill.description}</span>
        </div>
      ))}
    </div>
  );
}
