import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Card } from "@/app/_ui/card";
import { useDateTime } from "@/app/_ui/use-date-time";
import type { Role, TableRules } from "@/lib/access/role";
import type { AccessSpan } from "@/lib/audit/access-history";
import { textOf } from "../_events/changes";
import { auditMessages } from "../messages";
import { wildcardTables } from "./wildcard-tables";

type RoleCardProps = {
  name: string;
  /** The built-in admin has none. */
  role?: AccessSpan;
  people: AccessSpan[];
  sources: AccessSpan[];
};

export function RoleCard({ name, role, people, sources }: RoleCardProps): ReactNode {
  const t = useText(auditMessages);
  const dateTime = useDateTime();
  const policy = role?.state as Role | undefined;
  const since = role && dateTime(role.from);

  const namesText = (names: string[] = []): string => (names.includes("*") ? t("access.all") : names.join(", "));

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

  function reachText(source: string, key: string): string {
    const span = sources.find((candidate) => candidate.name === source);
    if (!span) return t("access.noSource");
    const tables = span.state.tables as string[] | undefined;
    if (!policy || !tables || !key.endsWith(".*")) return "";
    const names = wildcardTables(policy, source, key, tables).map((table) => table.slice(key.length - 1));
    return t("access.takesIn", { count: names.length, names: names.join(", ") });
  }

  const holders = people.map(({ name, state }) => {
    const attributes = textOf(state.attributes);
    return attributes ? `${name} (${attributes})` : name;
  });
  const lines = [
    [t("access.people"), holders.join(", ") || t("access.nobody")],
    [t("access.permissions"), textOf(policy?.permissions)],
    [t("access.skills"), namesText(policy?.skills)],
    [t("access.collections"), namesText(policy?.collections)],
    [t("access.tools"), namesText(policy?.tools)],
    ...Object.entries(policy?.sources ?? {}).flatMap(([source, { tables }]) =>
      Object.entries(tables).map(([table, rules]) => [
        `${source}/${table}`,
        rulesText(rules),
        reachText(source, table),
      ]),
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
          .map(([label, text, note]) => (
            <div key={label} className="grid gap-x-4 py-1.5 last:pb-0 sm:grid-cols-[16rem_1fr]">
              <dt className="text-muted">{label}</dt>
              <dd>
                {text}
                {note && <p className="text-muted">{note}</p>}
              </dd>
            </div>
          ))}
      </dl>
    </Card>
  );
}
