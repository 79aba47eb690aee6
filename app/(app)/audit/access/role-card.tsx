import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Card } from "@/app/_ui/card";
import type { Role, TableRules } from "@/lib/access/role";
import type { AccessSpan } from "@/lib/audit/access-history";
import { textOf } from "../_events/changes";
import { auditMessages } from "../messages";

type RoleCardProps = { name: string /** The built-in admin has none. */; role?: AccessSpan; people: AccessSpan[] };

export function RoleCard({ name, role, people }: RoleCardProps): ReactNode {
  const t = useText(auditMessages);
  const format = useFormatter();
  const policy = role?.state as Role | undefined;
  const since = role && format.dateTime(new Date(role.from), { dateStyle: "medium", timeStyle: "short" });

  function rulesText({ hiddenColumns, maskedColumns, rowFilter, follows }: TableRules): string {
    const masked = Object.keys(maskedColumns ?? {});
    const parts = [
      rowFilter && t("access.filter", { filter: rowFilter }),
      follows && t("access.follows", { table: follows }),
      hiddenColumns?.length && t("access.hidden", { names: hiddenColumns.join(", ") }),
      masked.length && t("access.masked", { names: masked.join(", ") }),
    ];
    return parts.filter(Boolean).join(" · ") || t("access.everything");
  }

  const holders = people.map(({ name, state }) => {
    const attributes = textOf(state.attributes);
    return attributes ? `${name} (${attributes})` : name;
  });
  const lines = [
    [t("access.people"), holders.join(", ") || t("access.nobody")],
    [t("access.permissions"), textOf(policy?.permissions)],
    [t("access.collections"), textOf(policy?.collections)],
    [t("access.tools"), textOf(policy?.tools)],
    ...Object.entries(policy?.sources ?? {}).flatMap(([source, { tables }]) =>
      Object.entries(tables).map(([table, rules]) => [`${source}/${table}`, rulesText(rules)]),
    ),
  ];
  return (
    <Card
      title={name}
      description={since ? t("access.version", { version: String(policy?.version), since }) : t("access.builtIn")}
    >
      <dl className="wrap-anywhere divide-y border-t">
        {lines
          .filter(([, text]) => text)
          .map(([label, text]) => (
            <div key={label} className="grid gap-x-4 py-1.5 last:pb-0 sm:grid-cols-[16rem_1fr]">
              <dt className="text-muted">{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
      </dl>
    </Card>
  );
}
