"use client";

import { Ellipsis } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { Menu, MenuItem } from "@/app/_ui/menu";
import { Td } from "@/app/_ui/table";
import type { Tone } from "@/app/_ui/tone";
import { useDateTime } from "@/app/_ui/use-date-time";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { ListedUser } from "@/lib/access/list-users";
import { userMessages } from "./messages";
import type { UserTask } from "./user-dialog";

type UserRowProps = { user: ListedUser; needs: string[]; ssoOnly: boolean; onTask: (task: UserTask) => void };

export function UserRow({ user, needs, ssoOnly, onTask }: UserRowProps): ReactNode {
  const t = useText(userMessages);
  const dateTime = useDateTime();
  const viewer = useViewer();
  const { email, role, attributes, lastSignInAt } = user;
  const [status, tone] = statusOf(user);
  const badge = <Badge tone={tone}>{t(`statuses.${status}`)}</Badge>;

  // The dialog opens once the focus is back on the menu's button, so that it returns there.
  const chosen = useRef<UserTask>(undefined);

  function startChosen(): void {
    if (chosen.current) onTask(chosen.current);
    chosen.current = undefined;
  }

  const trigger = (
    <Button variant="ghost" size="icon" aria-label={t("actionsFor", { email })}>
      <Ellipsis />
    </Button>
  );
  return (
    <tr>
      <Td>
        <span className="wrap-anywhere font-medium">{email}</span>
        {email === viewer.email && <Badge className="ml-2 max-sm:hidden">{t("you")}</Badge>}
        <div className="mt-1 sm:hidden">{badge}</div>
      </Td>
      <Td>
        {role ? (
          <Link prefetch={false} href={`/admin/roles/${encodeURIComponent(role)}`} className="hover:underline">
            {role}
          </Link>
        ) : (
          <span className="text-muted">{t("noRole")}</span>
        )}
      </Td>
      <Td className="max-lg:hidden">
        <div className="flex flex-wrap gap-1">
          {Object.entries(attributes).map(([name, value]) => (
            <Badge key={name} className="font-normal">
              <span className="max-w-52 truncate">{`${name}: ${[value].flat().join(", ")}`}</span>
            </Badge>
          ))}
          {needs
            .filter((name) => !Object.hasOwn(attributes, name))
            .map((name) => (
              <Badge key={name} tone="warning">
                {t("lacksShort", { name })}
              </Badge>
            ))}
        </div>
      </Td>
      <Td className="max-sm:hidden">{badge}</Td>
      <Td className="whitespace-nowrap text-muted max-lg:hidden">{lastSignInAt && dateTime(lastSignInAt)}</Td>
      <Td className="py-1">
        <Menu trigger={trigger} onCloseAutoFocus={startChosen}>
          {tasksFor(user, ssoOnly).map((task) => (
            <MenuItem key={task} danger={task === "disable"} onSelect={() => (chosen.current = task)}>
              {t(task)}
            </MenuItem>
          ))}
        </Menu>
      </Td>
    </tr>
  );
}

function statusOf(user: ListedUser): [keyof typeof userMessages.en.statuses, Tone] {
  if (user.disabled) return ["disabled", "danger"];
  if (user.service) return ["service", "neutral"];
  if (!user.role) return ["noAccess", "warning"];
  if (user.usesSso) return ["sso", "success"];
  if (user.hasPassword) return ["active", "success"];
  return user.linkExpiresAt ? ["invited", "accent"] : ["noPassword", "neutral"];
}

function tasksFor(user: ListedUser, ssoOnly: boolean): UserTask[] {
  const tasks: UserTask[] = ["edit", "tokens"];
  if (!user.service && !user.disabled && !ssoOnly) tasks.push(user.hasPassword ? "reset" : "newLink");
  if (user.usesSso) tasks.push("unlink");
  return [...tasks, user.disabled ? "enable" : "disable"];
}
