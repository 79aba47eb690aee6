"use client";

import { Upload as UploadIcon } from "lucide-react";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { isApiError } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { FileInput } from "@/app/_ui/file-input";
import { Notice } from "@/app/_ui/notice";
import { Spinner } from "@/app/_ui/spinner";
import { useErrorText } from "@/app/_ui/use-error-text";
import { documentExtensions } from "@/lib/documents/limits";
import { documentMessages } from "../messages";
import { limitInMegabytes, type Upload, type Uploads } from "./use-uploads";

export function UploadArea({ uploads }: { uploads: Uploads }): ReactNode {
  const t = useText(documentMessages);
  const picker = useRef<HTMLInputElement>(null);
  const [isOver, setIsOver] = useState(false);
  const [current, ...waiting] = uploads.queued;

  function addAll(files: Iterable<File>): void {
    for (const file of files) uploads.add(file);
  }

  function onDrag(event: DragEvent): void {
    event.preventDefault();
    setIsOver(event.type === "dragover");
    if (event.type === "drop") addAll(event.dataTransfer.files);
  }

  return (
    <section
      aria-label={t("upload.list")}
      className="flex flex-col gap-2"
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
    >
      <div
        className={cn(
          "flex flex-wrap items-center gap-3 rounded-lg border border-dashed p-4",
          isOver && "border-accent bg-accent-soft",
        )}
      >
        <FileInput ref={picker} multiple extensions={documentExtensions} onPick={addAll} />
        <Button variant="primary" icon={<UploadIcon />} onClick={() => picker.current?.click()}>
          {t("upload.button")}
        </Button>
        <p role="status" className="wrap-anywhere flex min-w-48 flex-1 items-center gap-2 text-muted">
          {current && <Spinner />}
          {current
            ? t("upload.reading", { name: current.file.name, waiting: waiting.length })
            : t("upload.drop", { megabytes: limitInMegabytes })}
        </p>
      </div>
      {uploads.failed.map((upload) => (
        <Failure key={upload.id} upload={upload} uploads={uploads} />
      ))}
    </section>
  );
}

function Failure({ upload, uploads }: { upload: Upload; uploads: Uploads }): ReactNode {
  const t = useText(documentMessages);
  const { file, error } = upload;
  const { message, hint } = useErrorText()(error);
  const exists = isApiError(error) && error.code === "conflict";

  function replace(): void {
    uploads.dismiss(upload);
    uploads.add(file, file.name);
  }

  const actions = (
    <div className="flex gap-2 self-center">
      {exists && (
        <Button size="sm" onClick={replace}>
          {t("upload.replace")}
        </Button>
      )}
      <Button size="sm" onClick={() => uploads.dismiss(upload)}>
        {t("upload.dismiss")}
      </Button>
    </div>
  );
  return (
    <Notice tone={exists ? "warning" : "danger"} title={file.name} action={actions}>
      {exists ? t("upload.exists") : [message, hint].join(" ")}
    </Notice>
  );
}
