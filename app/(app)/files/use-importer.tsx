"use client";

import dynamic from "next/dynamic";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { FileInput } from "@/app/_ui/file-input";
import { toast } from "@/app/_ui/toast";
import type { DataFile } from "@/lib/files/data-file";
import { fileExtensions, mostBytesOf } from "@/lib/files/limits";
import { fileMessages } from "./messages";
import type { Incoming } from "./send-file";

export type Importer = {
  /** Opens the file picker. With a name, the chosen file replaces the one of that name. */
  pick(replacing?: string): void;
  add(incoming: Incoming): void;
  /** To be put on the page. */
  parts: ReactNode;
};

const ImportDialog = dynamic(() => import("./import-dialog").then((module) => module.ImportDialog));

/** Takes files that are picked, or dropped anywhere in the window, through the preview one after another. */
export function useImporter(onImported: (file: DataFile) => void): Importer {
  const t = useText(fileMessages);
  const picker = useRef<HTMLInputElement>(null);
  const replacing = useRef<string>(undefined);
  const [{ waiting, done }, setLine] = useState({ waiting: [] as Incoming[], done: 0 });
  const [isOver, setIsOver] = useState(false);
  const add = (incoming: Incoming): void => setLine((line) => ({ ...line, waiting: [...line.waiting, incoming] }));

  function addFile(file: File, name = file.name): void {
    if (file.size <= mostBytesOf(name)) add({ name, file });
    else toast.error(t("tooLarge", { megabytes: mostBytesOf(name) / 1e6 }));
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsOver(event.type === "dragover");
    if (event.type === "drop") for (const file of event.dataTransfer.files) addFile(file);
  });

  useEffect(() => {
    const leaving = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: leaving.signal });
    }
    return () => leaving.abort();
  }, []);

  function finish(file?: DataFile): void {
    setLine((line) => ({ waiting: line.waiting.slice(1), done: line.done + 1 }));
    if (file) onImported(file);
  }

  function pick(name?: string): void {
    replacing.current = name;
    picker.current?.click();
  }

  const parts = (
    <>
      <FileInput
        ref={picker}
        extensions={fileExtensions}
        onPick={([file]) => file && addFile(file, replacing.current)}
      />
      {isOver && (
        <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-xl border-2 border-accent border-dashed bg-canvas/90 font-medium text-base">
          {t("drop")}
        </div>
      )}
      {waiting[0] && <ImportDialog key={done} incoming={waiting[0]} onClose={finish} />}
    </>
  );
  return { add, pick, parts };
}
