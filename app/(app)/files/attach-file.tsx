"use client";

import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { mutate } from "swr";
import { useText } from "@/app/_i18n/use-text";
import { IconButton } from "@/app/_ui/icon-button";
import { useViewer } from "@/app/(app)/_shell/viewer";
import { fileMessages } from "./messages";
import { useImporter } from "./use-importer";

type AttachProps = { onSource: (source: string) => void };

/** Makes a file that is picked or dropped into the chat its source, for those who may upload. */
export function AttachFile(props: AttachProps): ReactNode {
  return useViewer().can("upload") && <Attacher {...props} />;
}

function Attacher({ onSource }: AttachProps): ReactNode {
  const t = useText(fileMessages);
  const importer = useImporter(({ name }) => {
    void mutate("/sources");
    onSource(`files/${name}`);
  });
  return (
    <>
      <IconButton label={t("attach")} onClick={() => importer.pick()}>
        <Paperclip />
      </IconButton>
      {importer.parts}
    </>
  );
}
