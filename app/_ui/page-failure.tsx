"use client";

import { CircleAlert, SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "./button";
import { commonMessages } from "./messages";
import { EmptyState } from "./states";

export function NotFound(): ReactNode {
  const t = useText(commonMessages);
  const home = (
    <Button asChild>
      <Link href="/">{t("home")}</Link>
    </Button>
  );
  return <EmptyState icon={<SearchX />} title={t("notFound")} description={t("notFoundHint")} action={home} />;
}

/** The digest is what finds the failure in the server's log. */
export function PageFailure({ error }: { error: Error & { digest?: string } }): ReactNode {
  const t = useText(commonMessages);
  return (
    <div role="alert">
      <EmptyState
        icon={<CircleAlert className="text-danger" />}
        title={t("failed")}
        description={error.digest && t("reference", { digest: error.digest })}
        action={<Button onClick={() => location.reload()}>{t("retry")}</Button>}
      />
    </div>
  );
}
