import type mysql from "mysql2";
import type { Query } from "../adapter";
import type { Collector } from "../collector";
import { loginLacksAccess, queryFailed, timedOut } from "../failures";
import type { Client } from "./connection";
import { isBinary, typeName } from "./field-types";

const timeoutErrors = [1969, 3024];
const accessErrors = [1044, 1045, 1142, 1143, 1227, 1345, 1356, 1370, 1449];
/** Shutdown, a killed connection, and faults of a federated table's link. */
const connectionErrors = [1053, 1429, 1430, 1927, 4031];

/** Streams a query's rows, as the bytes that the server sent, into the collector. */
export function read(client: Client, { sql, timeoutMs }: Query, collector: Collector): Promise<void> {
  const { stream } = client;
  let binary: boolean[] = [];
  return new Promise<void>((resolve, reject) => {
    const onClose = (): void => reject(new Error("The connection was closed"));
    stream.on("data", collector.noteChunk).once("close", onClose);
    client
      .query({ sql, rowsAsArray: true, typeCast: false })
      .on("fields", (fields: mysql.FieldPacket[] = []) => {
        binary = fields.map(isBinary);
        collector.setColumns(fields.map((field) => ({ name: field.name, type: typeName(field) })));
      })
      .on("result", (row: unknown) => {
        if (!Array.isArray(row)) return;
        collector.addRow(row.map((cell: Buffer | null, index) => cell && textOf(cell, binary[index])));
      })
      .on("error", (error) => reject(failureOf(error, timeoutMs)))
      .on("end", () => {
        stream.off("data", collector.noteChunk).off("close", onClose);
        resolve();
      });
  });
}

function textOf(cell: Buffer, isBytes?: boolean): string {
  return isBytes ? `0x${cell.toString("hex").toUpperCase()}` : cell.toString("utf8");
}

function failureOf(error: mysql.QueryError, timeoutMs: number): Error {
  const { errno = 0, sqlState, fatal } = error;
  if (fatal || !sqlState || sqlState.startsWith("08") || connectionErrors.includes(errno)) return error;
  if (timeoutErrors.includes(errno)) return timedOut(timeoutMs);
  return accessErrors.includes(errno) ? loginLacksAccess() : queryFailed(error.message);
}
