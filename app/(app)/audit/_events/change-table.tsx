import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Table, TableHead, Td } from "@/app/_ui/table";
import { changesOf } from "./changes";
import { eventMessages } from "./messages";

export function ChangeTable({ before, after }: { before: unknown; after: unknown }): ReactNode {
  const t = useText(eventMessages);
  const changes = changesOf(before, after);
  if (changes.length === 0) return null;
  return (
    <Table label={t("changes.title")} className="wrap-anywhere table-fixed text-xs [&_td]:py-1.5 [&_td]:align-top">
      <TableHead columns={[t("changes.field"), t("changes.before"), t("changes.after")]} />
      <tbody>
        {changes.map((change) => (
          <tr key={change.path}>
            <Td>{change.path}</Td>
            <Td className={change.before ? "text-danger" : "text-muted"}>{change.before || "—"}</Td>
            <Td className={change.after ? "text-success" : "text-muted"}>{change.after || "—"}</Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
