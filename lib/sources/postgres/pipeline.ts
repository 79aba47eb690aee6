import type pg from "pg";

export type Statement = {
  text: string;
  values?: string[];
  /** The server stops after this many rows. */
  rowLimit?: number;
  onFields?(fields: pg.FieldDef[]): void;
  onRow?(row: (string | null)[]): void;
};

/** The part of pg's connection that a custom query drives. Its published types are out of date. */
type Wire = {
  stream: { cork(): void; uncork(): void };
  parse(message: { text: string }): void;
  bind(message: { values?: string[] }): void;
  describe(message: { type: "P" }): void;
  execute(message: { rows?: number }): void;
  sync(): void;
};

/**
 * Sends statements in one round trip, by the extended protocol, where a text cannot hold a second statement. After an
 * error the server skips the rest. Rows come as the server's text, untouched by pg's parsers.
 */
export function sendPipeline(client: pg.Client, statements: Statement[]): Promise<void> {
  let current = 0;
  const next = (): number => current++;
  return new Promise((resolve, reject) => {
    const query = {
      submit(connection: unknown): void {
        const wire = connection as Wire;
        wire.stream.cork();
        for (const { text, values, rowLimit, onFields } of statements) {
          wire.parse({ text });
          wire.bind({ values });
          if (onFields) wire.describe({ type: "P" });
          wire.execute({ rows: rowLimit });
        }
        wire.sync();
        wire.stream.uncork();
      },
      handleRowDescription: ({ fields }: { fields: pg.FieldDef[] }) => statements[current]?.onFields?.(fields),
      handleDataRow: ({ fields }: { fields: (string | null)[] }) => statements[current]?.onRow?.(fields),
      handleCommandComplete: next,
      handlePortalSuspended: next,
      handleEmptyQuery: next,
      handleCopyData: () => {},
      handleCopyInResponse: () => {},
      handleError: reject,
      handleReadyForQuery: () => resolve(),
    };
    client.query(query);
  });
}
