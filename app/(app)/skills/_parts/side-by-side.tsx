import { MergeView } from "@codemirror/merge";
import { EditorState, type EditorStateConfig } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { type ReactNode, useEffect, useRef } from "react";
import { useText } from "@/app/_i18n/use-text";
import { codeTheme } from "@/app/_ui/code-mirror-editor";
import type { FileChange } from "@/lib/authoring/skills/shapes";
import { skillMessages } from "../messages";

const tint = (colour: string): string => `color-mix(in srgb, var(--color-${colour}) 22%, transparent)`;

const diffTheme = EditorView.theme({
  "&.cm-merge-a .cm-changedLine": { backgroundColor: "var(--color-danger-soft)" },
  "&.cm-merge-b .cm-changedLine": { backgroundColor: "var(--color-success-soft)" },
  "&.cm-editor.cm-merge-a .cm-changedText": { background: tint("danger") },
  "&.cm-editor.cm-merge-b .cm-changedText": { background: tint("success") },
  "&.cm-editor .cm-collapsedLines": { background: "var(--color-panel)", color: "var(--color-muted)" },
  // Their ornament is missing from many fonts.
  "&.cm-editor .cm-collapsedLines:before, &.cm-editor .cm-collapsedLines:after": { content: "none" },
});

type SideBySideProps = { change: FileChange; before: string; after: string };

export default function SideBySide({ change, before, after }: SideBySideProps): ReactNode {
  const t = useText(skillMessages);
  const frame = useRef<HTMLDivElement>(null);
  const { path, before: oldText = "", after: newText = "" } = change;

  useEffect(() => {
    const side = (doc: string, label: string): EditorStateConfig => ({
      doc,
      extensions: [
        codeTheme,
        diffTheme,
        lineNumbers(),
        EditorView.lineWrapping,
        EditorState.readOnly.of(true),
        EditorState.phrases.of({ "$ unchanged lines": t("unchangedLines") }),
        EditorView.contentAttributes.of({ "aria-label": `${path}: ${label}`, tabindex: "0" }),
      ],
    });
    const view = new MergeView({
      a: side(oldText, before),
      b: side(newText, after),
      parent: frame.current ?? undefined,
      collapseUnchanged: { margin: 2, minSize: 4 },
    });
    return () => view.destroy();
  }, [path, oldText, newText, before, after, t]);

  return <div ref={frame} />;
}
