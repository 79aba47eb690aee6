"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Markdown } from "@/app/_ui/markdown";
import { Notice } from "@/app/_ui/notice";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { Answer } from "@/lib/conversations/run";
import { chatMessages } from "./messages";

export function AnswerText({ answer }: { answer: Pick<Answer, "status" | "text" | "needsModel"> }): ReactNode {
  const t = useText(chatMessages);
  const { can } = useViewer();
  const { status, text, needsModel } = answer;

  if (status === "cancelled") return <p className="text-base text-muted">{text || t("turn.stopped")}</p>;
  if (status !== "failed") return <Markdown text={text} className="text-base" />;
  const setUp = (
    <Link href="/admin/models" prefetch={false} className="link">
      {t("turn.setUpModel")}
    </Link>
  );
  return (
    <Notice tone={needsModel ? "warning" : "danger"}>
      <Markdown text={text} />
      {needsModel && <p className="mt-1">{can("admin") ? setUp : t("turn.askAdmin")}</p>}
    </Notice>
  );
}
