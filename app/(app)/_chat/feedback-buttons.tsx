"use client";

import { ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { IconButton } from "@/app/_ui/icon-button";
import { Select, Textarea } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { toast, useToastError } from "@/app/_ui/toast";
import { type Feedback, feedbackReasons } from "@/lib/conversations/run";
import { chatMessages } from "./messages";

const pressed = "aria-pressed:text-accent-ink aria-pressed:[&_svg]:fill-accent-soft";

/** Pressing a thumb again takes the feedback back. */
export function FeedbackButtons({ runId, given }: { runId: string; given?: Feedback }): ReactNode {
  const t = useText(chatMessages);
  const toastError = useToastError();
  const [rating, setRating] = useState(given?.rating);
  const [asking, setAsking] = useState(false);

  async function save(feedback?: Feedback): Promise<void> {
    await api(feedback ? "PUT" : "DELETE", `/runs/${runId}/feedback`, feedback);
    setRating(feedback?.rating);
    setAsking(false);
    if (feedback) toast.success(t("feedback.thanks"));
  }

  function press(thumb: Feedback["rating"]): void {
    if (thumb === rating) save().catch(toastError);
    else if (thumb === "up") save({ rating: "up" }).catch(toastError);
    else setAsking(true);
  }

  return (
    <>
      <IconButton
        label={t("feedback.up")}
        aria-pressed={rating === "up"}
        className={pressed}
        onClick={() => press("up")}
      >
        <ThumbsUp />
      </IconButton>
      <IconButton
        label={t("feedback.down")}
        aria-pressed={rating === "down"}
        className={pressed}
        onClick={() => press("down")}
      >
        <ThumbsDown />
      </IconButton>
      <Dialog title={t("feedback.title")} description={t("feedback.shared")} open={asking} onOpenChange={setAsking}>
        <ReasonForm onSend={save} />
      </Dialog>
    </>
  );
}

function ReasonForm({ onSend }: { onSend: (feedback: Feedback) => Promise<void> }): ReactNode {
  const t = useText(chatMessages);
  const [reason, setReason] = useState<Feedback["reason"]>("wrong-figures");
  const [comment, setComment] = useState("");
  const send = (): Promise<void> => onSend({ rating: "down", reason, comment: comment || undefined });
  return (
    <DialogForm submitLabel={t("feedback.send")} onSubmit={send}>
      <Field label={t("feedback.reason")}>
        <Select value={reason} onChange={(event) => setReason(event.target.value as Feedback["reason"])}>
          <Options names={feedbackReasons} labelOf={(each) => t(`feedback.reasons.${each}`)} />
        </Select>
      </Field>
      <Field label={t("feedback.comment")}>
        <Textarea value={comment} maxLength={2000} onChange={(event) => setComment(event.target.value)} />
      </Field>
    </DialogForm>
  );
}
