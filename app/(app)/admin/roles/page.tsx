import Link from "next/link";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageTitle } from "@/app/_i18n/page-title";
import { Badge } from "@/app/_ui/badge";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { Table, TableHead, Td } from "@/app/_ui/table";
import { pageActor } from "@/lib/access/current-actor";
import { countUsersByRole } from "@/lib/access/list-users";
import { adminRole } from "@/lib/access/role";
import { listRoles } from "@/lib/access/roles";
import { describeRoles } from "@/lib/authoring/describe-roles";
import { roleMessages } from "./messages";
import { NewRoleDialog } from "./new-role-dialog";

export default async function RolesPage(): Promise<ReactNode> {
  await pageActor("admin");
  const [t, roles, holders] = await Promise.all([
    getText(roleMessages),
    listRoles().then(describeRoles),
    countUsersByRole(),
  ]);
  return (
    <PageBody>
      <PageHeader
        title={t("title")}
        description={t("lead")}
        actions={<NewRoleDialog roles={roles.map((role) => role.name)} />}
      />
      <Table label={t("title")}>
        <TableHead
          columns={[
            t("role"),
            { label: t("data"), className: "max-sm:hidden" },
            { label: t("users"), className: "text-right" },
          ]}
        />
        <tbody>
          {roles.map(({ name, description, sources, problems }) => {
            const isBuiltIn = name === adminRole.name;
            const count = problems.filter((problem) => problem.kind !== "left-out").length;
            return (
              <tr key={name} className="relative">
                <Td>
                  <div className="flex flex-wrap items-center gap-x-2">
                    <Link
                      prefetch={false}
                      href={`/admin/roles/${encodeURIComponent(name)}`}
                      className="wrap-anywhere font-medium after:absolute after:inset-0"
                    >
                      {name}
                    </Link>
                    {isBuiltIn && <Badge>{t("builtIn")}</Badge>}
                    {count > 0 && <Badge tone="warning">{t("attention", { count })}</Badge>}
                  </div>
                  <p className="wrap-anywhere text-muted">{isBuiltIn ? t("builtInLead") : description}</p>
                </Td>
                <Td className="text-muted max-sm:hidden">
                  {isBuiltIn ? t("everything") : Object.keys(sources).join(", ") || t("nothing")}
                </Td>
                <Td className="text-right tabular-nums">{holders.get(name) ?? 0}</Td>
              </tr>
            );
          })}
        </tbody>
      </Table>
    </PageBody>
  );
}

export const generateMetadata = pageTitle(roleMessages, (t) => t("title"));
