import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { CodeEditor } from "@/app/_ui/code-editor";
import type { FileChange } from "@/lib/authoring/skills/shapes";
import { skillMessages } from "../messages";
import { languageOf } from "./language-of";

const SideBySide = dynamic(() => import("./side-by-side"), { ssr: false });

/** `before` and `after` name the two sides. */
type FileDiffsProps = { changes: FileChange[]; before: string; after: string };

export function FileDiffs({ changes, before, after }: FileDiffsProps): ReactNode {
  const t = useText(skillMessages);
  if (changes.length === 0) return <p className="text-muted">{t("noDifference")}</p>;
  return changes.map((change) => {
    const isNew = change.before === undefined;
    return (
      <figure key={change.path} className="overflow-hidden rounded-lg border bg-surface">
        <figcaption className="flex border-b bg-panel py-1.5 text-muted text-xs *:flex-1 *:truncate *:px-3">
          <span>
            <span className="mr-2 font-medium font-mono text-ink">{change.path}</span>
            {isNew ? t("newFile") : before}
          </span>
          {!isNew && <span>{after}</span>}
        </figcaption>
        {isNew ? (
          <CodeEditor
            readOnly
            label={`${change.path}: ${after}`}
            language={languageOf(change.path)}
            value={change.after ?? ""}
            className="rounded-none border-0"
          />
        ) : (
          <SideBySide change={change} before={before} after={after} />
        )}
      </figure>
    );
  });
}
