"use client";

import { type ReactNode, useEffect, useState } from "react";
import type { Dialect } from "@/lib/sources/catalog";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";
import type { SqlToken } from "./sql-tokens";

type SqlViewProps = {
  sql: string;
  dialect?: Dialect;
  /** Keeps the text's own line breaks and spacing. */
  verbatim?: boolean;
  className?: string;
};

/** SQL to read, formatted and coloured once the libraries for that have loaded. It is copied as it was given. */
export function SqlView({ sql, dialect = "postgres", verbatim = false, className }: SqlViewProps): ReactNode {
  const [shown, setShown] = useState<{ sql: string; tokens: SqlToken[] }>();

  useEffect(() => {
    import("./sql-tokens").then(({ formatSql, sqlTokens }) => {
      setShown({ sql, tokens: sqlTokens(verbatim ? sql : formatSql(sql, dialect), dialect) });
    });
  }, [sql, dialect, verbatim]);

  const tokens = shown?.sql === sql ? shown.tokens : [{ from: 0, text: sql, className: "" }];
  return (
    <div className={cn("relative min-w-0 rounded-lg border bg-panel", className)}>
      <pre className="wrap-anywhere whitespace-pre-wrap py-2.5 pr-10 pl-3 font-mono text-xs leading-5">
        {tokens.map((token) => (
          <span key={token.from} className={token.className}>
            {token.text}
          </span>
        ))}
      </pre>
      <CopyButton text={sql} className="absolute top-1.5 right-1.5" />
    </div>
  );
}
