import { AppError } from "@/lib/errors";
import type { Rows } from "./adapter";

export type Collector = {
  setColumns(columns: Rows["columns"]): void;
  addRow(row: (string | null)[]): void;
  /** Told of every chunk off the socket, since a driver would buffer a row of any size before handing it over. */
  noteChunk(chunk: Buffer): void;
  /** Resolves when the server goes on sending what cannot be kept, so the query should be ended. */
  overflowed: Promise<void>;
  result(): Rows;
};

/** Reading this much in vain is cheaper than a new connection. */
const spareBytes = 2 ** 20;

/** Keeps a result's rows up to its caps. */
export function createCollector(maxRows: number, maxBytes: number): Collector {
  const result: Rows = { columns: [], rows: [], truncated: false };
  let room = maxBytes;
  let rowsSeen = 0;
  let bytesNotKept = 0;
  const { promise: overflowed, resolve } = Promise.withResolvers<void>();
  const overflow = (): void => {
    result.truncated = true;
    resolve();
  };

  return {
    overflowed,
    setColumns(columns) {
      result.columns = columns;
    },
    addRow(row) {
      rowsSeen++;
      if (rowsSeen > maxRows + 1) overflow();
      const bytes = row.reduce((sum, cell) => sum + (cell === null ? 0 : Buffer.byteLength(cell)), 0);
      if (rowsSeen > maxRows || bytes > room) result.truncated = true;
      if (result.truncated) return;
      result.rows.push(row);
      room -= bytes;
      bytesNotKept = 0;
    },
    noteChunk(chunk) {
      bytesNotKept += chunk.length;
      if (bytesNotKept > spareBytes + (result.truncated ? 0 : room)) overflow();
    },
    result() {
      // An empty result would read as "nothing matched".
      if (result.truncated && result.rows.length === 0 && maxRows > 0) {
        const message = `The first row alone is larger than the limit of ${maxBytes.toLocaleString("en")} bytes.`;
        throw new AppError("query_failed", message, "Select fewer columns, or only the start of long values.");
      }
      return result;
    },
  };
}
