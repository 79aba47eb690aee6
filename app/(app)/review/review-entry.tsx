import { CircleHelp, ThumbsDown } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Disclosure } from "@/app/_ui/disclosure";
import { useDateTime } from "@/app/_ui/use-date-time";
import { chatMessages } from "@/app/(app)/_chat/messages";
import { CorrectionForm, type CorrectionFormProps } from "./correction-form";
import { reviewMessages } from "./messages";

export function ReviewEntry(props: CorrectionFormProps): ReactNode {
  const t = useText(reviewMessages);
  const chat = useText(chatMessages);
  const dateTime = useDateTime();
  const { question, user, at, skills, reason, comment, kind } = props.item;

  const when = dateTime(at);
  const summary = (
    <>
      {question}
      <span className="block truncate font-normal text-muted text-xs">
        {[user, when, ...skills.map(({ name, version }) => `${name} v${version}`)].join(" · ")}
      </span>
      {comment && (
        <q className="mt-1.5 block overflow-hidden text-ellipsis border-l-2 pl-2 font-normal text-muted">{comment}</q>
      )}
    </>
  );
  const badge = (
    <Badge tone={kind === "thumbs-down" ? "danger" : "warning"}>
      {kind === "thumbs-down" ? <ThumbsDown /> : <CircleHelp />}
      <span className="max-sm:sr-only">{reason ? chat(`feedback.reasons.${reason}`) : t(`kinds.${kind}`)}</span>
    </Badge>
  );
  return (
    <Disclosure summary={summary} badges={badge}>
      <CorrectionForm {...props} />
    </Disclosure>
  );
}
