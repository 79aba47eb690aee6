"use client";

import { KeyRound, UserPlus } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Notice } from "@/app/_ui/notice";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { SearchInput } from "@/app/_ui/search-input";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { Table, TableHead } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import type { ListedUser } from "@/lib/access/list-users";
import { userMessages } from "./messages";
import { type Task, UserDialog } from "./user-dialog";
import type { RoleChoice } from "./user-form";
import { UserRow } from "./user-row";

const pageSize = 100;

export function Users({ roles, ssoOnly }: { roles: RoleChoice[]; ssoOnly: boolean }): ReactNode {
  const t = useText(userMessages);
  const { data, error, mutate } = useApi<{ users: ListedUser[] }>("/users");
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(pageSize);
  const [task, setTask] = useState<Task>();
  const wanted = search.trim().toLowerCase();
  const users = (data?.users ?? []).filter(({ email, role, attributes }) =>
    [email, role, ...Object.values(attributes)].join("\n").toLowerCase().includes(wanted),
  );

  const actions = (
    <>
      <Button asChild>
        <Link href="/admin/users/sso">
          <KeyRound />
          {t("sso")}
        </Link>
      </Button>
      {!ssoOnly && (
        <Button variant="primary" icon={<UserPlus />} disabled={!data} onClick={() => setTask({ kind: "invite" })}>
          {t("invite")}
        </Button>
      )}
    </>
  );

  return (
    <PageBody>
      <PageHeader title={t("title")} description={t("lead")} actions={actions} />
      {ssoOnly && <Notice>{t("ssoOnly")}</Notice>}
      <SearchInput label={t("search")} className="max-w-xs" value={search} onChange={setSearch} />
      {!data && <PendingState error={error} onRetry={mutate} />}
      {data && users.length === 0 && <EmptyState title={t("noMatch")} />}
      {users.length > 0 && (
        <Table label={t("title")}>
          <TableHead
            columns={[
              t("email"),
              t("role"),
              { label: t("attributes"), className: "max-lg:hidden" },
              { label: t("status"), className: "max-sm:hidden" },
              { label: t("lastSignIn"), className: "max-lg:hidden" },
            ]}
            withActions
          />
          <tbody>
            {users.slice(0, limit).map((user) => (
              <UserRow
                key={user.email}
                user={user}
                needs={roles.find(({ name }) => name === user.role)?.needs ?? []}
                ssoOnly={ssoOnly}
                onTask={(kind) => setTask({ kind, user })}
              />
            ))}
          </tbody>
        </Table>
      )}
      {users.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + pageSize)}>
          {t("showMore")}
        </Button>
      )}
      {task && <UserDialog task={task} roles={roles} onChanged={mutate} onClose={() => setTask(undefined)} />}
    </PageBody>
  );
}
