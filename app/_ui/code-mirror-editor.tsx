"use client";

import type { CompletionSource } from "@codemirror/autocomplete";
import { markdown } from "@codemirror/lang-markdown";
import { sql } from "@codemirror/lang-sql";
import { yaml, yamlFrontmatter } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Prec, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import CodeMirror from "@uiw/react-codemirror";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Dialect } from "@/lib/sources/catalog";
import type { CodeEditorProps, CodeProblem } from "./code-editor";
import { codeHighlighter } from "./code-highlighter";
import { sqlDialects } from "./sql-tokens";

export const codeTheme = EditorView.theme({
  "&": { flex: 1, minHeight: 0, fontSize: "var(--text-xs)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.25rem" },
  ".cm-content": { padding: "7px 4px", caretColor: "var(--color-ink)" },
  ".cm-placeholder": { color: "var(--color-muted)" },
  ".cm-gutters": { background: "var(--color-panel)", color: "var(--color-muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px" },
  ".cm-panels, .cm-tooltip": { background: "var(--color-surface)", color: "var(--color-ink)" },
  ".cm-tooltip": { border: "1px solid var(--color-line)", borderRadius: "6px", boxShadow: "var(--shadow-float)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--color-subtle)", color: "var(--color-ink)" },
});

export default function CodeMirrorEditor(props: CodeEditorProps): ReactNode {
  const {
    label,
    language,
    dialect = "postgres",
    schema,
    words,
    problems,
    reveal,
    lineNumbers = language !== "sql",
  } = props;
  const [view, setView] = useState<EditorView>();
  const onSubmit = useRef(props.onSubmit);
  useEffect(() => {
    onSubmit.current = props.onSubmit;
  });

  const extensions = useMemo(() => {
    function submit(): boolean {
      onSubmit.current?.();
      return onSubmit.current !== undefined;
    }
    return [
      languageSupport(language, dialect, schema),
      words ? completionOf(words) : [],
      syntaxHighlighting(codeHighlighter),
      linter(null),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: submit }])),
    ];
  }, [label, language, dialect, schema, words]);

  const basicSetup = useMemo(
    () => ({
      lineNumbers,
      foldGutter: false,
      drawSelection: false,
      highlightActiveLine: false,
      highlightActiveLineGutter: false,
      highlightSelectionMatches: false,
      syntaxHighlighting: false,
    }),
    [lineNumbers],
  );

  useEffect(() => {
    if (!view) return;
    const diagnostics = (problems ?? []).map((problem) => toDiagnostic(problem, view.state.doc));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [view, problems]);

  useEffect(() => {
    if (!view || !reveal?.line) return;
    const { doc } = view.state;
    view.dispatch({ selection: { anchor: doc.line(Math.min(reveal.line, doc.lines)).from }, scrollIntoView: true });
    view.focus();
  }, [view, reveal]);

  return (
    <CodeMirror
      value={props.value}
      onChange={props.onChange}
      placeholder={props.placeholder}
      readOnly={props.readOnly}
      autoFocus={props.autoFocus}
      onCreateEditor={setView}
      extensions={extensions}
      basicSetup={basicSetup}
      indentWithTab={false}
      theme={codeTheme}
      className="flex min-h-0 flex-1 flex-col"
    />
  );
}

function languageSupport(
  language: CodeEditorProps["language"],
  dialect: Dialect,
  schema: CodeEditorProps["schema"],
): Extension {
  if (language === "yaml") return yaml();
  if (language === "markdown") return yamlFrontmatter({ content: markdown() });
  const defaultSchema = Object.keys(schema ?? {})[0]?.split(".")[0];
  return sql({ dialect: sqlDialects[dialect], schema, defaultSchema, upperCaseKeywords: true });
}

/** In prose, a list that opened on every word would turn Enter into a completion. */
function completionOf(words: string[]): Extension {
  const options = words.map((label) => ({ label }));
  const autocomplete: CompletionSource = (context) => {
    const word = context.matchBefore(/[\p{L}\p{N}_.]*/u);
    if (!word) return null;
    const looksLikeName = /_|\../.test(word.text) || context.matchBefore(/(^|\s)`[^`\s]*/) !== null;
    return looksLikeName || context.explicit ? { from: word.from, options } : null;
  };
  return EditorState.languageData.of(() => [{ autocomplete }]);
}

function toDiagnostic({ message, line = 1, column = 1, severity = "error" }: CodeProblem, text: Text): Diagnostic {
  const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
  return { from: Math.min(from + Math.max(column, 1) - 1, to), to, severity, message };
}
