"use client";

import { Library, Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState } from "@/app/_ui/states";
import { Table, TableHead, Td } from "@/app/_ui/table";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { CollectionSummary } from "@/lib/documents/collections";
import { CollectionSettings } from "./collection-settings";
import { IndexNotice } from "./index-notice";
import { documentMessages } from "./messages";
import { collectionPath } from "./paths";

export function CollectionList({ collections }: { collections: CollectionSummary[] }): ReactNode {
  const t = useText(documentMessages);
  const isAdmin = useViewer().can("admin");
  const create = isAdmin && (
    <CollectionSettings taken={collections.map(({ name }) => name)}>
      <Button variant="primary" icon={<Plus />}>
        {t("settings.create")}
      </Button>
    </CollectionSettings>
  );
  return (
    <PageBody>
      <PageHeader title={t("title")} description={t("description")} actions={collections.length > 0 && create} />
      <IndexNotice />
      {collections.length === 0 ? (
        <EmptyState
          icon={<Library />}
          title={t("empty")}
          description={t(isAdmin ? "emptyForAdmin" : "emptyForOthers")}
          action={create}
        />
      ) : (
        <Table label={t("title")}>
          <TableHead columns={[t("collection"), { label: t("contents"), className: "text-right" }]} />
          <tbody>
            {collections.map(({ name, description, documents, retriever }) => (
              <tr key={name}>
                <Td>
                  <Link href={collectionPath(name)} className="link wrap-anywhere font-medium">
                    {name}
                  </Link>
                  {description && <p className="wrap-anywhere text-muted">{description}</p>}
                </Td>
                <Td className="whitespace-nowrap text-right text-muted">
                  {retriever ? t("retriever") : t("count", { count: documents })}
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </PageBody>
  );
}
