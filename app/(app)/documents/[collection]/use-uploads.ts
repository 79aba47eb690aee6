import { useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api, apiError } from "@/app/_ui/api";
import { toast } from "@/app/_ui/toast";
import { useLeaveWarning } from "@/app/_ui/use-leave-warning";
import { documentLimits, extensionOf } from "@/lib/documents/limits";
import { documentMessages } from "../messages";
import { documentPath } from "../paths";

export type Upload = { id: number; file: File; error?: unknown };

export type Uploads = {
  /** The first is being sent, and the others wait. */
  queued: Upload[];
  failed: Upload[];
  /** A file replaces a document only when that document's name is given. */
  add(file: File, replacing?: string): void;
  dismiss(upload: Upload): void;
};

export const limitInMegabytes = documentLimits.bytes / 1e6;

/** Sends files one after another. One that fails stays listed with the reason, and does not stop the rest. */
export function useUploads(collection: string, onSaved: () => unknown): Uploads {
  const t = useText(documentMessages);
  const [uploads, setUploads] = useState<Upload[]>([]);
  const line = useRef({ idle: Promise.resolve(), count: 0 });
  const queued = uploads.filter(({ error }) => !error);
  useLeaveWarning(queued.length > 0 && t("upload.leave"));

  async function send(file: File, replacing?: string): Promise<void> {
    if (file.size > documentLimits.bytes) {
      throw apiError(413, { code: "too_large", message: t("upload.tooLarge", { megabytes: limitInMegabytes }) });
    }
    const name = replacing ?? file.name;
    const extension = extensionOf(name) ?? "";
    if (replacing && extensionOf(file.name) !== extension) {
      throw apiError(422, { code: "invalid", message: t("upload.otherKind", { extension }) });
    }
    await api("PUT", `${documentPath(collection, name)}?replace=${replacing !== undefined}`, file);
    toast.success(t("upload.done", { name }), { id: "document-uploaded" });
    onSaved();
  }

  function add(file: File, replacing?: string): void {
    line.current.count += 1;
    const upload = { id: line.current.count, file };
    const fail = (error: unknown): void =>
      setUploads((all) => all.map((one) => (one === upload ? { ...one, error } : one)));
    setUploads((all) => [...all, upload]);
    line.current.idle = line.current.idle.then(() => send(file, replacing)).then(() => dismiss(upload), fail);
  }

  function dismiss({ id }: Upload): void {
    setUploads((all) => all.filter((one) => one.id !== id));
  }

  return { queued, failed: uploads.filter(({ error }) => error), add, dismiss };
}
